import * as z from "zod";
import type { AgentEvent } from "../../../contract/agent.js";
import { minuteMs } from "../../../contract/units.js";
import { parseObject } from "../../../text/json.js";
import { classify } from "../shared/streams/classify.js";
import { DeltaText } from "../shared/streams/delta-text.js";
import { modelName, optional, optionalAmount, optionalText, toolInput, toolNames } from "../shared/streams/fields.js";
import type { StreamParser } from "../shared/streams/json-reader.js";
import {
  contentEvents,
  countsOf,
  followTools,
  messageFollower,
  messageSchema,
  tokensSchema,
} from "../shared/streams/messages.js";
import type { RunState } from "../shared/streams/run-state.js";
import { type ToolVerbs, toolEvents } from "../shared/streams/tool-line.js";
import { SubagentWaits } from "./subagent-waits.js";
import { GrokTokens } from "./tokens.js";

/**
 * Grok reports retries only in its log, a lost connection only at the debug level, and every reply only in its sampling
 * log. Of that log only the entries with `data` are asked for, since the others hold a part of the credential.
 */
export const grokLogFilter = "warn,xai_grok_sampler::client=debug,sampling_log[{data}]=info";

const toolVerbs: ToolVerbs = {
  run_terminal_command: "$",
  monitor: "$",
  web_search: "search",
  x_search: "search",
  web_fetch: "fetch",
  read_file: "read",
  write: "write",
  search_replace: "write",
  grep: "find",
  list_dir: "list",
  todo_write: "plan",
  spawn_subagent: "delegate",
};

const totalsSchema = z.object({
  usage: optional(tokensSchema),
  total_cost_usd: optionalAmount,
  modelUsage: z.record(modelName, z.unknown()).catch({}),
});

/** Leaves out the copy of a command's output as an array of bytes, in which redaction could not find a secret. */
const toolOutputSchema = z.object({
  output_for_prompt: optionalText,
  // A tool that ran on the vendor's side has either an action on the web, or a name and its arguments.
  action: optional(z.looseObject({})),
  name: optionalText,
  input: optionalText,
});

const toolUpdateSchema = z.object({
  type: z.literal("tool_call_update"),
  toolCallId: optionalText,
  status: optionalText,
  content: z.array(z.object({ content: z.object({ text: z.string() }) })).catch([]),
  rawOutput: optional(toolOutputSchema),
});

const lineSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("available_commands"), tools: toolNames }),
  z.object({ type: z.enum(["text", "thought"]), data: z.string() }),
  z.object({ type: z.literal("tool_call"), toolCallId: optionalText, toolName: z.string(), rawInput: toolInput }),
  toolUpdateSchema,
  z.object({ type: z.literal("usage"), usage: tokensSchema }),
  z.object({ type: z.literal("error"), message: z.string() }),
  totalsSchema.extend({ type: z.literal("end"), stopReason: optionalText }),
  // Grok's other format, `streaming-messages-json`. It shows a tool call only once the tool has finished.
  z.object({ type: z.literal("system"), subtype: z.literal("init") }),
  z.object({ type: z.enum(["assistant", "user"]), message: messageSchema, parent_tool_use_id: optionalText }),
  totalsSchema.extend({ type: z.literal("result"), is_error: z.boolean(), errors: z.array(z.string()).catch([]) }),
]);

export function grokParser(run: RunState): StreamParser {
  const follow = messageFollower(run, toolVerbs);
  const thought = new DeltaText("thought");
  const subagentText = new DeltaText("tool-result");
  const waits = new SubagentWaits();
  const tokens = new GrokTokens();
  const closeAll = (): AgentEvent[] => [...thought.close(), ...subagentText.close(), ...run.endMessage()];
  let error: string | null = null;
  let modelListError: string | null = null;

  function read(json: unknown): AgentEvent[] | null {
    const line = lineSchema.safeParse(json).data;
    switch (line?.type) {
      case "available_commands":
        run.listedTools(line.tools, ["web_search", "web_fetch"]);
        return [];
      case "system":
        return [];
      case "thought":
        run.progressed();
        return thought.add(line.data);
      case "text":
        run.progressed();
        return [...thought.close(), ...(waits.isWaiting ? subagentText.add(line.data) : run.saidInPart(line.data))];
      case "tool_call":
        if (!line.rawInput.backend) tokens.ranTool(line.toolName);
        waits.callStarted(line.toolCallId, line.toolName, line.rawInput);
        run.toolStarted(line.toolCallId, waits.includes(line.toolCallId) ? "subagent" : line.toolName);
        // A search on the vendor's side reports its query only with its result.
        return line.rawInput.backend
          ? closeAll()
          : [...closeAll(), ...toolEvents(line.toolName, line.rawInput, toolVerbs)];
      case "tool_call_update": {
        if (line.status !== "completed" && line.status !== "failed") return [];
        const events = toolResult(line);
        run.toolEnded(line.toolCallId);
        waits.callEnded(line.toolCallId, events[0]?.text ?? "");
        return events;
      }
      case "usage":
        run.progressed();
        tokens.streamed(countsOf(line.usage));
        // Usage follows each of the model's replies.
        return closeAll();
      case "error":
        return [...closeAll(), ...conclude(line.message)];
      case "end":
        readTotals(line);
        return [...closeAll(), ...conclude(error ?? (line.stopReason === "end_turn" ? null : line.stopReason))];
      case "assistant":
        if (line.message.usage) tokens.streamed(countsOf(line.message.usage), line.message.id);
        return follow(line.message, line.parent_tool_use_id !== null);
      case "user":
        followTools(run, line.message);
        return contentEvents(line.message).map((event) => ({ ...event, text: commandOutput(event.text) }));
      case "result":
        readTotals(line);
        return conclude(line.is_error ? line.errors.join("\n") : null);
      default:
        return null;
    }
  }

  function conclude(message: string | null): AgentEvent[] {
    error = message;
    if (message !== null) return [run.failed({ message })];
    run.succeeded();
    return [];
  }

  /** Only the totals name the model that answered. Every other line echoes the request. */
  function readTotals({ usage, total_cost_usd, modelUsage }: z.infer<typeof totalsSchema>): void {
    // A cost of zero means that the server gave none.
    if (usage) tokens.totalled(countsOf(usage), total_cost_usd || null);
    const [model] = Object.keys(modelUsage);
    if (model) run.answeredBy(model);
  }

  function readStderr(line: string): AgentEvent[] | null {
    const [, level, entry = ""] = /^\S+Z +([A-Z]+) (?:[\w.]+\{[^}]*\}: ?)*(.*)/s.exec(line) ?? [];
    tokens.logged(entry);
    if (entry.startsWith("Failed to fetch models")) modelListError = entry;
    const message = /^(?:responses API error|HTTP request failed:) (.*)/.exec(entry)?.[1];
    const model = /\bmodel_id="?([^"\s]+)/.exec(line)?.[1];
    // Side requests, such as the one for a session's title, go to another model.
    if (message && model && run.isRequestedModel(model)) return [run.retrying({ message }, minuteMs)];
    return level === "DEBUG" || level === "INFO" ? [] : null;
  }

  /** Grok gets its list of models from the server, so it reports an outage at the start as an unknown model. */
  function finish(): AgentEvent[] {
    run.spending = tokens.spending();
    if (error && modelListError && classify({ message: error }) === "model") run.failed({ message: modelListError });
    return closeAll();
  }

  return { read, readStderr, finish, printsOnStart: false };
}

function toolResult({ content, rawOutput }: z.infer<typeof toolUpdateSchema>): AgentEvent[] {
  const { action, name, input, output_for_prompt } = rawOutput ?? {};
  if (action) return toolEvents(action.url ? "fetch" : "search", { ...action, type: null, sources: null });
  if (name && input) return toolEvents(/^x_\w*search$/.test(name) ? "search" : name, { input });
  return [{ kind: "tool-result", text: output_for_prompt ?? content.map((part) => part.content.text).join("\n") }];
}

function commandOutput(text: string): string {
  return toolOutputSchema.safeParse(parseObject(text)).data?.output_for_prompt ?? text;
}
