// Anthropic's Messages format, which more than one CLI prints.
import * as z from "zod";
import type { AgentEvent, TokenCounts } from "../../../../contract/agent.js";
import { modelName, optional, optionalText, optionalTokens, tokenCount, toolInput } from "./fields.js";
import type { RunState } from "./run-state.js";
import { type ToolVerbs, toolEvents } from "./tool-line.js";

export const tokensSchema = z.object({
  input_tokens: tokenCount,
  cache_read_input_tokens: optionalTokens,
  cache_creation_input_tokens: optionalTokens,
  output_tokens: optionalTokens,
});

const textBlocks = z
  .array(z.object({ text: optionalText }))
  .transform((blocks) => blocks.flatMap(({ text }) => text ?? []).join("\n"));

const blockSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("text"), text: z.string() }),
  z.object({ type: z.literal("thinking"), thinking: z.string() }),
  z.object({ type: z.enum(["tool_use", "server_tool_use"]), name: z.string(), input: toolInput }),
  z.object({ type: z.literal("tool_result"), content: z.union([z.string(), textBlocks]).catch("") }),
]);

export const messageSchema = z.object({
  id: optionalText,
  model: optional(modelName),
  usage: optional(tokensSchema),
  stop_reason: optionalText,
  content: z.array(z.looseObject({ type: z.string() })).catch([]),
});

export type Message = z.infer<typeof messageSchema>;

export function countsOf(tokens: z.infer<typeof tokensSchema>): TokenCounts {
  return {
    inputTokens: tokens.input_tokens + tokens.cache_read_input_tokens + tokens.cache_creation_input_tokens,
    outputTokens: tokens.output_tokens,
    cachedInputTokens: tokens.cache_read_input_tokens,
    cacheWriteTokens: tokens.cache_creation_input_tokens,
  };
}

/** A real message has a few. */
const mostShownBlocks = 100;

export function contentEvents({ content }: Message, verbs: ToolVerbs = {}): AgentEvent[] {
  return content.slice(0, mostShownBlocks).flatMap((json): AgentEvent | AgentEvent[] => {
    const block = blockSchema.safeParse(json).data;
    // Other blocks hold images and encrypted data, which nobody can read in a transcript.
    if (!block) return { kind: "unknown", text: `[${json.type}]` };
    if (block.type === "text") return { kind: "text", text: block.text };
    if (block.type === "thinking") return { kind: "thought", text: block.thinking };
    if (block.type === "tool_result") return { kind: "tool-result", text: block.content };
    return toolEvents(block.name, block.input, verbs);
  });
}

/** Records the calls that a message makes, and those whose results it carries. */
export function followTools(run: RunState, { content }: Message): void {
  for (const block of content) {
    if (block.type.endsWith("tool_use")) run.toolStarted(block.id, block.name);
    else if (block.type.endsWith("tool_result")) run.toolEnded(block.tool_use_id);
  }
}

/** Follows the model's messages, so that a killed run still has what it said. */
export function messageFollower(
  run: RunState,
  verbs: ToolVerbs,
): (message: Message, isSubagent: boolean) => AgentEvent[] {
  let lastId: string | null = null;
  return (message, isSubagent) => {
    const events = contentEvents(message, verbs);
    run.progressed();
    followTools(run, message);
    // A subagent is one of the agent's tools, so what it says is a tool's output.
    if (isSubagent) return events.map(({ kind, text }) => ({ kind: kind === "text" ? "tool-result" : kind, text }));
    // A message comes a block at a time, each with the same id.
    if (message.id === null || message.id !== lastId) {
      lastId = message.id;
      run.endMessage();
    }
    for (const { kind, text } of events) if (kind === "text") run.said(text);
    return events;
  };
}
