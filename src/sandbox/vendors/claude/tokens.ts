import * as z from "zod";
import { optional, optionalText, optionalTokens, plainModelName, tokenCount } from "../shared/streams/fields.js";
import { countsOf, type Message, messageSchema, tokensSchema } from "../shared/streams/messages.js";
import { SessionFiles } from "../shared/streams/session-files.js";
import type { Spending, Spent } from "../shared/streams/spending.js";

/** These tools ask a model, and only the result has its tokens. */
const helperTools: unknown[] = ["WebSearch", "WebFetch"];

export const modelUsageSchema = z
  .record(
    z.string(),
    z.object({
      inputTokens: tokenCount,
      cacheReadInputTokens: optionalTokens,
      cacheCreationInputTokens: optionalTokens,
      outputTokens: optionalTokens,
    }),
  )
  .catch({})
  .transform((models) =>
    Object.entries(models).map(
      ([model, tokens]): Spent => ({
        model,
        ...countsOf({
          input_tokens: tokens.inputTokens,
          cache_read_input_tokens: tokens.cacheReadInputTokens,
          cache_creation_input_tokens: tokens.cacheCreationInputTokens,
          output_tokens: tokens.outputTokens,
        }),
      }),
    ),
  );

export const streamEventSchema = z.object({
  type: z.string(),
  message: optional(messageSchema),
  /** The final counts. Those of the input are there only if they have changed. */
  usage: optional(z.record(z.string(), z.unknown())),
});

const fileLineSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("api-request"), id: z.string() }),
  z.object({
    type: z.literal("assistant"),
    requestRef: optionalText,
    message: messageSchema.extend({ model: plainModelName }),
  }),
]);

interface Reply {
  model: string | null;
  tokens: z.infer<typeof tokensSchema>;
  /** Until a reply ends, its count of output is that of its first moment. */
  hasEnded: boolean;
}

/** Counts Claude's tokens: a result's totals, and each reply since then for a run that is stopped. */
export class ClaudeTokens {
  #totals: Omit<Spending, "isWhole"> | null = null;
  readonly #replies = new Map<unknown, Reply>();
  #streaming: Reply | null = null;
  #isAsking = false;
  #hasLostReply = false;
  #hasUnseenRequest = false;
  /** Those whose session files are still to be read. */
  readonly #subagentIds = new Set<string>();

  requested(): void {
    this.#isAsking = true;
  }

  compacted(): void {
    this.#hasUnseenRequest = true;
  }

  subagentStarted(id: string): void {
    this.#subagentIds.add(id);
  }

  /** Only the lead's replies are streamed. */
  streamed({ type, message, usage }: z.infer<typeof streamEventSchema>): void {
    if (type === "message_start" && message) {
      this.#hasLostReply ||= this.#streaming !== null;
      this.#streaming = this.sawMessage(message);
    }
    if (type !== "message_delta" || !this.#streaming) return;
    const counts = Object.fromEntries(Object.entries(usage ?? {}).filter(([, count]) => count));
    const tokens = tokensSchema.catch(this.#streaming.tokens).parse({ ...this.#streaming.tokens, ...counts });
    Object.assign(this.#streaming, { tokens, hasEnded: true });
    this.#streaming = null;
    this.#isAsking = false;
  }

  /** A message comes once for each of its blocks, with the same id. */
  sawMessage({ id, model, usage, stop_reason, content }: Message): Reply | null {
    this.#hasUnseenRequest ||= content.some(({ name }) => helperTools.includes(name));
    const known = this.#replies.get(id);
    if (!usage || known?.hasEnded || (known && stop_reason === null)) return known ?? null;
    const reply = { model, tokens: usage, hasEnded: stop_reason !== null };
    this.#replies.set(id ?? Symbol(), reply);
    return reply;
  }

  /** A result's totals cover the whole run so far, with its subagents and helpers, but not a reply that broke off. */
  totalled(spent: Spent[], costUsd: number | null): void {
    this.#totals = { spent, costUsd };
    this.#hasLostReply ||= this.#streaming !== null;
    this.#replies.clear();
    this.#subagentIds.clear();
    this.#isAsking = false;
    this.#hasUnseenRequest = false;
  }

  spending(projectsDir: string | null): Spending {
    // After a result, the files would repeat what its totals hold.
    if (this.#totals === null && projectsDir !== null) this.#readSubagents(projectsDir);
    const replies = [...this.#replies.values()];
    const mayLackReply = this.#isAsking || this.#hasLostReply || this.#hasUnseenRequest || this.#subagentIds.size > 0;
    return {
      spent: [...(this.#totals?.spent ?? []), ...replies.map(({ model, tokens }) => ({ model, ...countsOf(tokens) }))],
      costUsd: replies.length === 0 ? (this.#totals?.costUsd ?? null) : null,
      isWhole: !mayLackReply && replies.every(({ hasEnded }) => hasEnded),
    };
  }

  /** The stream has only some of a subagent's replies, and never their final counts. */
  #readSubagents(projectsDir: string): void {
    const session = new SessionFiles(projectsDir, /\/subagents\/.*\.jsonl$/);
    const unanswered = new Set<string | null>();
    for (const [path, lines] of session.files) {
      this.#subagentIds.delete(/agent-(\w+)\.jsonl$/.exec(path)?.[1] ?? "");
      for (const text of lines) {
        if (text.includes('"subtype":"compact_boundary"')) this.compacted();
        if (!/"type":"(?:assistant|api-request)"/.test(text)) continue;
        const json = session.parse(text);
        const line = json === null ? null : fileLineSchema.safeParse(json).data;
        if (line?.type === "api-request") unanswered.add(line.id);
        if (line?.type === "assistant" && this.sawMessage(line.message)) unanswered.delete(line.requestRef);
      }
    }
    this.#hasUnseenRequest ||= !session.isWhole || unanswered.size > 0;
  }
}
