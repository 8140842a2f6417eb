import * as z from "zod";
import { type AgentEvent, type UsageLimit, unknownUsage } from "../../../contract/agent.js";
import { secondMs } from "../../../contract/units.js";
import { optional, optionalAmount, optionalCount, optionalText } from "../shared/streams/fields.js";
import type { StreamParser } from "../shared/streams/json-reader.js";
import { usageLimitOf } from "../shared/streams/limits.js";
import {
  addUsage,
  contentEvents,
  followTools,
  messageFollower,
  messageSchema,
  tokensSchema,
  usageOf,
} from "../shared/streams/messages.js";
import type { RunState } from "../shared/streams/run-state.js";
import type { ToolVerbs } from "../shared/streams/tool-line.js";

const toolVerbs: ToolVerbs = {
  Bash: "$",
  WebSearch: "search",
  WebFetch: "fetch",
  Read: "read",
  Write: "write",
  Edit: "write",
};

const systemSchema = z.object({
  type: z.literal("system"),
  subtype: z.string(),
  content: optionalText,
  claude_code_version: optionalText,
  error: optionalText,
  error_status: optionalCount,
  tasks: optional(z.array(z.unknown())),
});

const modelTokensSchema = z
  .object({
    inputTokens: z.int().nonnegative(),
    cacheReadInputTokens: optionalCount,
    cacheCreationInputTokens: optionalCount,
    outputTokens: optionalCount,
  })
  .transform((tokens) => ({
    input_tokens: tokens.inputTokens,
    cache_read_input_tokens: tokens.cacheReadInputTokens,
    cache_creation_input_tokens: tokens.cacheCreationInputTokens,
    output_tokens: tokens.outputTokens,
  }));

const resultSchema = z.object({
  type: z.literal("result"),
  // `subtype` says "success" even after an API error, so this field is read instead.
  is_error: z.boolean(),
  subtype: optionalText,
  result: optionalText,
  errors: optional(z.array(z.string())),
  stop_reason: optionalText,
  api_error: optionalText,
  api_error_status: optionalCount,
  usage: optional(tokensSchema),
  modelUsage: z.record(z.string(), modelTokensSchema).catch({}),
  total_cost_usd: optionalAmount,
});

const windowSchema = optional(z.object({ utilization: z.number(), resetsAt: optionalAmount }));

const lineSchema = z.discriminatedUnion("type", [
  systemSchema,
  resultSchema,
  z.object({
    type: z.literal("assistant"),
    message: messageSchema,
    error: optionalText,
    parent_tool_use_id: optionalText,
  }),
  z.object({ type: z.literal("user"), message: messageSchema }),
  z.object({ type: z.literal("stream_event"), event: optional(z.object({ type: z.string() })) }),
  z.object({ type: z.literal("tool_progress") }),
  z.object({
    type: z.literal("rate_limit_event"),
    rate_limit_info: z.object({
      status: z.string(),
      resetsAt: optionalCount,
      unifiedWindows: optional(z.object({ five_hour: windowSchema, seven_day: windowSchema })),
    }),
  }),
]);

/** System lines that add nothing to the transcript. */
const quietSubtypes = /^(?:status$|thinking_tokens$|task_|model_refusal_no_fallback$|permission_denied$)/;

export function claudeParser(run: RunState): StreamParser {
  const follow = messageFollower(run, toolVerbs);
  let errorKind: string | null = null;
  let resetsAtMs: number | null = null;
  let backgroundTasks = 0;

  function read(json: unknown): AgentEvent[] | null {
    const line = lineSchema.safeParse(json).data;
    switch (line?.type) {
      case "system":
        return readSystem(line);
      case "assistant": {
        const isSubagent = line.parent_tool_use_id !== null;
        // The CLI reports its own errors as messages from this model. The result line repeats their text.
        if (line.message.model === "<synthetic>") {
          if (!isSubagent) errorKind = line.error;
          return [];
        }
        if (line.message.model && !isSubagent) run.answeredBy(line.message.model);
        return follow(line.message, isSubagent);
      }
      case "user":
        followTools(run, line.message);
        return contentEvents(line.message).map(({ kind, text }) => ({ kind: kind === "text" ? "note" : kind, text }));
      case "stream_event":
        // The CLI makes up pings while a stream stalls.
        if (line.event?.type !== "ping") run.progressed();
        return [];
      case "tool_progress":
        return [];
      case "rate_limit_event": {
        const { status, resetsAt, unifiedWindows: windows } = line.rate_limit_info;
        if (windows) run.limits = [...limitOf("5h", windows.five_hour), ...limitOf("week", windows.seven_day)];
        resetsAtMs = status === "rejected" && resetsAt ? resetsAt * secondMs : null;
        return [];
      }
      case "result":
        return readResult(line);
      default:
        return null;
    }
  }

  function readSystem(line: z.infer<typeof systemSchema>): AgentEvent[] | null {
    if (line.subtype === "init") {
      run.cliVersion = line.claude_code_version ?? run.cliVersion;
      run.resumed();
      return [];
    }
    if (line.subtype === "background_tasks_changed") {
      backgroundTasks = line.tasks?.length ?? 0;
      return [];
    }
    if (line.subtype === "api_retry") {
      const message = line.error_status ? `HTTP ${line.error_status} ${line.error ?? ""}` : "no connection";
      // Claude streams partial messages as soon as a retry succeeds, so silence means that it is still retrying.
      return [run.retrying({ message, status: line.error_status, resetsAtMs }, Number.POSITIVE_INFINITY)];
    }
    if (quietSubtypes.test(line.subtype)) return [];
    return line.content ? [{ kind: "note", text: line.content }] : null;
  }

  function readResult(line: z.infer<typeof resultSchema>): AgentEvent[] {
    // Tokens are summed from `modelUsage`, because `usage` leaves out subagents and earlier turns.
    const perModel = Object.values(line.modelUsage);
    const lastTurn = line.usage ? usageOf(line.usage) : unknownUsage;
    const tokens = perModel.length > 0 ? perModel.reduce(addUsage, unknownUsage) : lastTurn;
    run.usage = { ...tokens, costUsd: line.total_cost_usd };
    // A command in the background wakes the model again when it ends.
    run.hasMoreToDo = !line.is_error && backgroundTasks > 0;
    if (!line.is_error) {
      const events = run.saidInResult(line.result ?? "");
      run.succeeded();
      return events;
    }
    const kind = [line.stop_reason, line.subtype, line.api_error, errorKind].join(" ");
    // `result` can repeat the agent's last message, which must never decide the blame.
    const cliMessage = run.hasSaid(line.result ?? "") ? null : line.result;
    const message = line.errors?.join("\n") || cliMessage || (line.subtype ?? "The run failed");
    return [run.failed({ message, kind, status: line.api_error_status, resetsAtMs })];
  }

  return { read, printsOnStart: true };
}

function limitOf(name: string, window: z.infer<typeof windowSchema>): UsageLimit[] {
  return window ? [usageLimitOf(name, window.utilization, window.resetsAt && window.resetsAt * secondMs)] : [];
}
