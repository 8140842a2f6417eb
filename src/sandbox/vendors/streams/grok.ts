import { z } from "zod";
import type { AgentEvent } from "../../../contract/agent.js";
import { minuteMs } from "../../../contract/units.js";
import { isSameModel } from "../same-model.js";
import { DeltaText } from "./delta-text.js";
import { modelName, optional, optionalAmount, optionalText, toolInput } from "./fields.js";
import { type Dialect, parseObject } from "./json-reader.js";
import { contentEvents, messageFollower, messageSchema, tokensSchema, usageOf } from "./messages.js";
import type { RunAccount } from "./run-account.js";
import { toolEvent } from "./tool-line.js";

const totalsSchema = z.object({
  usage: optional(tokensSchema),
  total_cost_usd: optionalAmount,
  modelUsage: z.record(modelName, z.unknown()).catch({}),
});

/** A command's result also holds its output as an array of bytes, in which no secret could be found. */
const commandResultSchema = z.object({ output_for_prompt: z.string() });

const lineSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("system"), subtype: z.literal("init"), session_id: optionalText }),
  z.object({ type: z.literal("assistant"), message: messageSchema, parent_tool_use_id: optionalText }),
  z.object({ type: z.literal("user"), message: messageSchema }),
  z.object({ type: z.literal("stream_event") }),
  totalsSchema.extend({
    type: z.literal("result"),
    is_error: z.boolean(),
    result: optionalText,
    errors: z.array(z.string()).catch([]),
  }),
  // The rest are Grok's native events.
  z.object({ type: z.enum(["text", "thought"]), data: z.string() }),
  z.object({ type: z.literal("tool_call"), toolName: z.string(), rawInput: toolInput }),
  z.object({ type: z.literal("tool_call_update"), status: optionalText, rawOutput: optional(commandResultSchema) }),
  z.object({ type: z.enum(["available_commands", "usage"]) }),
  z.object({ type: z.literal("error"), message: z.string() }),
  totalsSchema.extend({ type: z.literal("end") }),
]);

export function grokDialect(run: RunAccount): Dialect {
  const follow = messageFollower(run);
  const deltas = { text: new DeltaText("text"), thought: new DeltaText("thought") };
  const finish = (): AgentEvent[] => [...deltas.thought.close(), ...deltas.text.close()];

  function read(json: unknown): AgentEvent[] | null {
    const line = lineSchema.safeParse(json).data;
    switch (line?.type) {
      case "system":
      case "available_commands":
      case "usage":
        return [];
      case "assistant":
        return follow(line.message, line.parent_tool_use_id !== null);
      case "user":
        return contentEvents(line.message).map(({ kind, text }) => ({ kind, text: readableResult(text) }));
      case "stream_event":
        run.progressed();
        return [];
      case "result":
        readTotals(line);
        if (line.is_error) return [run.failed({ message: line.errors.join("\n") || "The run failed" })];
        run.answer = line.result ?? run.answer;
        run.succeeded();
        return [];
      case "text":
      case "thought": {
        run.progressed();
        const events = deltas[line.type].add(line.data);
        run.answer = deltas.text.message;
        return events;
      }
      case "tool_call":
        run.progressed();
        return [...finish(), toolEvent(line.toolName, line.rawInput)];
      case "tool_call_update":
        return line.status === "completed"
          ? [{ kind: "tool-result", text: line.rawOutput?.output_for_prompt ?? "" }]
          : [];
      case "error":
        return [...finish(), run.failed({ message: line.message })];
      case "end":
        readTotals(line);
        run.succeeded();
        return finish();
      default:
        return null;
    }
  }

  /** Only the totals name the model that answered. Every other line echoes the request. */
  function readTotals({ usage, total_cost_usd, modelUsage }: z.infer<typeof totalsSchema>): void {
    // A cost of zero means that the server gave none.
    if (usage) run.usage = usageOf(usage, total_cost_usd || null);
    const [model] = Object.keys(modelUsage);
    if (model) run.answeredBy(model);
  }

  /** Retries show only in the log. Side requests, such as the one for a session's title, go to another model. */
  function readStderr(line: string): AgentEvent | null {
    const [, message, model] = /^\S+ +ERROR responses API error (status=.*) model_id=(\S+)$/.exec(line) ?? [];
    return message && model && isSameModel(run.requestedModel, model) ? run.retrying({ message }, minuteMs) : null;
  }

  return { read, readStderr, finish, announcesItself: false };
}

function readableResult(text: string): string {
  return commandResultSchema.safeParse(parseObject(text)).data?.output_for_prompt ?? text;
}
