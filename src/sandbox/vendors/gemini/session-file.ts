import * as z from "zod";
import type { TokenCounts } from "../../../contract/agent.js";
import { optional, optionalTokens, plainModelName, tokenCount } from "../shared/streams/fields.js";
import { mostLateCalls } from "../shared/streams/late-calls.js";
import { SessionFiles } from "../shared/streams/session-files.js";
import type { Spending, Spent } from "../shared/streams/spending.js";

/** These tools can ask a model, and only the CLI's final totals have its tokens. */
const helperTools = ["google_web_search", "web_fetch", "replace", "write_file"];
/** From these sizes on, the CLI may also ask a model to look for a loop, or to compress the chat. */
const longChat = { replies: 30, inputTokens: 200_000 };

export interface Call {
  name: string;
  args?: unknown;
}

/** A file can hold 100,000 calls, and a schema for each would take too long. */
const callsSchema = z
  .custom<(Partial<Call> | null)[]>(Array.isArray)
  .transform((calls) => calls.slice(0, mostLateCalls).filter((call): call is Call => typeof call?.name === "string"));

const replySchema = z.object({
  id: z.string(),
  model: optional(plainModelName),
  tokens: optional(z.object({ input: tokenCount, total: tokenCount, cached: optionalTokens })),
  toolCalls: callsSchema.catch([]),
});

/** The CLI's count of output leaves out the thinking, so output is taken from the total. */
export function geminiCounts(total: number, input: number, cached: number): TokenCounts {
  return { inputTokens: input, outputTokens: Math.max(0, total - input), cachedInputTokens: cached };
}

interface Chats extends Omit<Spending, "costUsd"> {
  /** The CLI cuts off a reply that loops, and then lacks its tokens even in its totals. */
  hasDroppedReply: boolean;
  /** The stream has none of these. */
  subagentCalls: Call[];
}

/** What the chats of the lead and its subagents record. The stream has no tokens until its last line. */
export function readGeminiChats(tmpDir: string | null): Chats {
  const session = new SessionFiles(tmpDir, /\/chats\/.*\.jsonl$/);
  const chats = [...session.files.values()].map((lines) => chatOf(lines, session));
  return {
    spent: chats.flatMap(({ spent }) => spent),
    subagentCalls: chats.flatMap(({ subagentCalls }) => subagentCalls),
    hasDroppedReply: [...session.files.values()]
      .flat()
      .some((line) => line.includes('[{"text":"System: Potential loop detected')),
    isWhole: session.isWhole && chats.every((chat) => chat.isWhole),
  };
}

function chatOf(lines: string[], session: SessionFiles): Omit<Chats, "hasDroppedReply"> {
  // A reply is written again each time that it changes.
  const versions = lines
    .flatMap((line) => (line.includes('"type":"gemini"') ? (session.parse(line) ?? []) : []))
    .flatMap((json) => replySchema.safeParse(json).data ?? []);
  const replies = [...new Map(versions.map((reply) => [reply.id, reply])).values()];
  const spent = replies.flatMap(({ model, tokens }): Spent[] =>
    tokens ? [{ model, ...geminiCounts(tokens.total, tokens.input, tokens.cached) }] : [],
  );
  const isAsking = lines.findLast((line) => /"type":"(?:user|gemini)"/.test(line))?.includes('"type":"user"');
  const usedHelper = replies.some(({ toolCalls }) => toolCalls.some(({ name }) => helperTools.includes(name)));
  const isLong =
    spent.length >= longChat.replies || spent.some(({ inputTokens }) => inputTokens > longChat.inputTokens);
  const subagentCalls = lines[0]?.includes('"kind":"subagent"') ? replies.flatMap(({ toolCalls }) => toolCalls) : [];
  return { spent, subagentCalls, isWhole: !isAsking && !usedHelper && !isLong };
}
