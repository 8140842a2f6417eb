import * as z from "zod";
import type { TokenCounts, UsageLimit } from "../../../contract/agent.js";
import { minuteMs, secondMs } from "../../../contract/units.js";
import { optional, optionalAmount, optionalTokens, plainModelName, tokenCount } from "../shared/streams/fields.js";
import { usageLimitOf, windowWords } from "../shared/streams/limits.js";
import { SessionFiles } from "../shared/streams/session-files.js";
import type { Spent } from "../shared/streams/spending.js";

export const codexTokensSchema = z
  .object({
    input_tokens: tokenCount,
    output_tokens: tokenCount,
    cached_input_tokens: optionalTokens,
    cache_write_input_tokens: optionalTokens,
  })
  .transform(
    (tokens): TokenCounts => ({
      inputTokens: tokens.input_tokens,
      outputTokens: tokens.output_tokens,
      cachedInputTokens: tokens.cached_input_tokens,
      cacheWriteTokens: tokens.cache_write_input_tokens,
    }),
  );

/** A forked thread replays its parent's `token_count` lines, but these records are its own. */
const recordSchema = z.object({
  type: z.literal("token_usage_record"),
  payload: z.object({ model: plainModelName, thread_token_usage: codexTokensSchema }),
});

const windowSchema = optional(
  z.object({ used_percent: z.number(), window_minutes: z.int().positive(), resets_at: optionalAmount }),
);

const limitsSchema = z.object({
  payload: z.object({
    type: z.literal("token_count"),
    rate_limits: z.object({ primary: windowSchema, secondary: windowSchema }),
  }),
});

/** The lines before and after a request. */
const milestone = /"type": ?"(task_started|\w{1,30}_call_output|token_usage_record|task_complete|turn_aborted)"/;

/** What Codex writes only to the session file of a thread, which is the lead or a subagent. */
export interface Thread {
  path: string;
  spent: Spent | null;
  /** A request was under way when the thread was stopped, or the file has no tokens at all. */
  hasLostReply: boolean;
  limits: UsageLimit[];
}

export function readCodexThreads(sessionsDir: string | null): {
  threads: Thread[];
  isWhole: boolean;
  session: SessionFiles;
} {
  const session = new SessionFiles(sessionsDir, /\brollout-[^/]*\.jsonl$/);
  const threads = [...session.files].map(([path, lines]) => threadOf(path, lines, session));
  return { threads, isWhole: session.isWhole, session };
}

function threadOf(path: string, lines: string[], session: SessionFiles): Thread {
  const lastWith = (word: string): unknown =>
    session.parse(lines.findLast((text) => text.includes(word) && text.endsWith("}")) ?? "");
  const record = recordSchema.safeParse(lastWith('"token_usage_record"')).data?.payload;
  const windows = limitsSchema.safeParse(lastWith('"used_percent"')).data?.payload.rate_limits;
  return {
    path,
    spent: record ? { model: record.model, ...record.thread_token_usage } : null,
    hasLostReply: !record || hasLostReply(lines),
    limits: [windows?.primary, windows?.secondary].flatMap((window) => (window ? limitOf(window) : [])),
  };
}

function hasLostReply(lines: string[]): boolean {
  let isAsking = false;
  // What precedes the first record may be a replay of the parent's history, which ends in an aborted turn.
  let hasRecord = false;
  for (const line of lines) {
    const type = milestone.exec(line)?.[1];
    if (type === "turn_aborted" && isAsking && hasRecord) return true;
    if (type && type !== "turn_aborted") isAsking = type === "task_started" || type.endsWith("_call_output");
    hasRecord ||= type === "token_usage_record";
  }
  return isAsking;
}

function limitOf({ used_percent, window_minutes, resets_at }: NonNullable<z.infer<typeof windowSchema>>): UsageLimit {
  return usageLimitOf(windowWords(window_minutes * minuteMs), used_percent / 100, resets_at && resets_at * secondMs);
}
