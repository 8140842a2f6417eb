import * as z from "zod";
import type { AgentEvent, UsageLimit } from "../../../contract/agent.js";
import { secondMs } from "../../../contract/units.js";
import { optional, optionalAmount, optionalCount, optionalText, toolNames } from "../shared/streams/fields.js";
import type { StreamParser } from "../shared/streams/json-reader.js";
import { usageLimitOf } from "../shared/streams/limits.js";
import {
  contentEvents,
  countsOf,
  followTools,
  messageFollower,
  messageSchema,
  tokensSchema,
} from "../shared/streams/messages.js";
import type { RunState } from "../shared/streams/run-state.js";
import type { ToolVerbs } from "../shared/streams/tool-line.js";
import { ClaudeTokens, modelUsageSchema, streamEventSchema } from "./tokens.js";

const toolVerbs: ToolVerbs = {
  Bash: "$",
  Monitor: "$",
  WebSearch: "search",
  WebFetch: "fetch",
  // These two run on the vendor's side.
  web_search: "search",
  web_fetch: "fetch",
  Read: "read",
  Write: "write",
  Edit: "write",
  Glob: "find",
  Grep: "find",
  TodoWrite: "plan",
  TaskCreate: "plan",
  Agent: "delegate",
};

const systemSchema = z.object({
  type: z.literal("system"),
  subtype: z.string(),
  content: optionalText,
  claude_code_version: optionalText,
  error: optionalText,
  error_status: optionalCount,
  status: optionalText,
  tools: toolNames,
  task_id: optionalText,
  task_type: optionalText,
  tasks: optional(z.array(z.unknown())),
});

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
  modelUsage: modelUsageSchema,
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
  z.object({ type: z.literal("stream_event"), event: optional(streamEventSchema) }),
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
  const tokens = new ClaudeTokens();
  let errorKind: string | null = null;
  let resetsAtMs: number | null = null;
  let backgroundTasks = 0;
  let hasStarted = false;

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
        tokens.sawMessage(line.message);
        return follow(line.message, isSubagent);
      }
      case "user":
        followTools(run, line.message);
        return contentEvents(line.message).map(({ kind, text }) => ({ kind: kind === "text" ? "note" : kind, text }));
      case "stream_event":
        if (line.event) tokens.streamed(line.event);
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
      // A later line could be the agent's forgery, and a version reaches the public changelog.
      if (!hasStarted) run.cliVersion = line.claude_code_version ?? run.cliVersion;
      hasStarted = true;
      run.listedTools(line.tools, ["WebSearch", "WebFetch"]);
      run.resumed();
      return [];
    }
    if (line.status === "requesting") tokens.requested();
    if (line.status === "compacting") tokens.compacted();
    if (line.subtype === "task_started" && line.task_type === "local_agent") tokens.subagentStarted(line.task_id ?? "");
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
    // `usage` leaves out subagents and earlier turns, so it stands in only for a missing `modelUsage`.
    const lastTurn = line.usage ? [{ model: null, ...countsOf(line.usage) }] : [];
    tokens.totalled(line.modelUsage.length > 0 ? line.modelUsage : lastTurn, line.total_cost_usd);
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

  function finish(keptDir: string | null): AgentEvent[] {
    run.spending = tokens.spending(keptDir);
    return [];
  }

  return { read, finish, printsOnStart: true };
}

function limitOf(name: string, window: z.infer<typeof windowSchema>): UsageLimit[] {
  return window ? [usageLimitOf(name, window.utilization, window.resetsAt && window.resetsAt * secondMs)] : [];
}
