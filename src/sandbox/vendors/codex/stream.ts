import * as z from "zod";
import type { AgentEvent, TokenCounts } from "../../../contract/agent.js";
import { secondMs } from "../../../contract/units.js";
import { optional, optionalText, toolInput } from "../shared/streams/fields.js";
import type { StreamParser } from "../shared/streams/json-reader.js";
import type { RunState } from "../shared/streams/run-state.js";
import { toolEvents } from "../shared/streams/tool-line.js";
import { unshownCalls, webCallEvents, webCallSchema } from "./calls.js";
import { codexTokensSchema, readCodexThreads, type Thread } from "./session-file.js";

/** The gap to expect between Codex's retries: a few seconds, or about a minute while it has no network. */
const retryGapMs = 30 * secondMs;
const offlineRetryGapMs = 90 * secondMs;

const itemSchema = z.discriminatedUnion("type", [
  z.object({ type: z.enum(["agent_message", "reasoning"]), text: z.string() }),
  z.object({ type: z.literal("command_execution"), command: z.string(), aggregated_output: optionalText }),
  webCallSchema.extend({ type: z.literal("web_search") }),
  z.object({ type: z.literal("file_change"), changes: z.array(z.object({ path: z.string() })) }),
  z.object({ type: z.literal("mcp_tool_call"), tool: z.string(), arguments: toolInput }),
  z.object({
    type: z.literal("collab_tool_call"),
    tool: z.string(),
    prompt: optionalText,
    receiver_thread_ids: z.array(z.string()).catch([]),
  }),
  z.object({ type: z.literal("todo_list"), items: z.array(z.object({ text: z.string() })) }),
  z.object({ type: z.literal("error"), message: z.string() }),
]);

const lineSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("thread.started"), thread_id: z.string() }),
  z.object({ type: z.literal("turn.started") }),
  z.object({
    type: z.enum(["item.started", "item.updated", "item.completed"]),
    item: itemSchema.and(z.object({ id: optionalText })),
  }),
  z.object({ type: z.literal("error"), message: z.string() }),
  z.object({ type: z.literal("turn.completed"), usage: optional(codexTokensSchema) }),
  z.object({ type: z.literal("turn.failed"), error: z.object({ message: z.string() }) }),
]);

type Item = z.infer<typeof itemSchema>;

export function codexParser(run: RunState): StreamParser {
  let threadId: string | null = null;
  const subagentIds = new Set<string>();
  const shownWebCalls = new Set<string>();
  let leadTokens: TokenCounts | null = null;
  let lastError: string | null = null;

  function read(json: unknown): AgentEvent[] | null {
    const line = lineSchema.safeParse(json).data;
    switch (line?.type) {
      case "thread.started":
        threadId = line.thread_id;
        return [];
      case "turn.started":
        run.resumed();
        return [];
      case "item.updated":
        return [];
      case "item.started":
        // A plan stays open until the turn ends.
        if (line.item.type === "todo_list") run.progressed();
        else run.toolStarted(line.item.id, line.item.type);
        return line.item.type === "command_execution" ? toolEvents("$", { command: unwrap(line.item.command) }) : [];
      case "item.completed":
        run.toolEnded(line.item.id);
        if (line.item.type !== "error" && line.item.type !== "command_execution") run.progressed();
        return readItem(line.item);
      case "error":
        return [readError(line.message)];
      case "turn.completed":
        leadTokens = line.usage;
        run.succeeded();
        return [];
      case "turn.failed": {
        const event = run.failed(line.error);
        return event.text === lastError ? [] : [event];
      }
      default:
        return null;
    }
  }

  function readItem(item: Item): AgentEvent[] {
    switch (item.type) {
      case "agent_message":
        run.said(item.text);
        run.endMessage();
        return [{ kind: "text", text: item.text }];
      case "reasoning":
        return [{ kind: "thought", text: item.text }];
      case "command_execution":
        return [{ kind: "tool-result", text: item.aggregated_output ?? "" }];
      case "web_search": {
        const events = webCallEvents(item);
        for (const { text } of events) shownWebCalls.add(text);
        return events;
      }
      case "file_change":
        return toolEvents("write", { path: item.changes.map(({ path }) => path).join(" ") });
      case "mcp_tool_call":
        return toolEvents(item.tool, item.arguments);
      case "collab_tool_call":
        if (item.tool === "spawn_agent") for (const id of item.receiver_thread_ids) subagentIds.add(id);
        return toolEvents(item.tool, { prompt: item.prompt ?? "(subagent)" }, { spawn_agent: "delegate" });
      case "todo_list":
        return toolEvents("plan", { steps: item.items.map(({ text }) => text).join("; ") });
      case "error": {
        const reroutedTo = /^model rerouted: \S+ -> (\S{1,120})/.exec(item.message)?.[1];
        if (reroutedTo) run.answeredBy(reroutedTo);
        return [{ kind: "error", text: item.message }];
      }
    }
  }

  /** Reads an `error` line, which is a retry or a warning. Only `turn.failed` ends a run. */
  function readError(message: string): AgentEvent {
    const [, progress, reason] = /^Reconnecting\.\.\. ([^(]*)(?:\((.*)\))?$/s.exec(message) ?? [];
    if (progress === undefined) {
      lastError = message;
      return { kind: "error", text: message };
    }
    const longestGapMs = progress.includes("network") ? offlineRetryGapMs : retryGapMs;
    return run.retrying({ message: reason ?? "no connection" }, longestGapMs);
  }

  let lateCalls: Iterable<AgentEvent[]> = [];

  /** The agent can write the session files, so they supply only what the stream lacks, and never a failure. */
  function finish(keptDir: string | null): AgentEvent[] {
    const { threads, isWhole, session } = readCodexThreads(keptDir);
    const threadOf = (id: string | null): Thread | undefined =>
      threads.find(({ path }) => path.endsWith(`-${id}.jsonl`));
    const lead = threadOf(threadId);
    if (lead?.spent?.model && run.model === null) run.answeredBy(lead.spent.model);
    run.limits = lead?.limits ?? [];
    const fromFiles = threads.filter((thread) => thread !== lead || leadTokens === null);
    const needsFiles = subagentIds.size > 0 || leadTokens === null;
    const hasAll = (isWhole || !needsFiles) && [...subagentIds].every(threadOf) && Boolean(leadTokens ?? lead);
    const spent = fromFiles.flatMap((thread) => thread.spent ?? []);
    run.spending = {
      spent: leadTokens ? [{ model: null, ...leadTokens }, ...spent] : spent,
      costUsd: null,
      isWhole: hasAll && !fromFiles.some(({ hasLostReply }) => hasLostReply),
    };
    lateCalls = unshownCalls(session, lead?.path, shownWebCalls);
    return [];
  }

  return { read, finish, lateCalls: () => lateCalls, printsOnStart: true };
}

/** The command as the model wrote it, without the `bash -lc` and the quoting that Codex adds. */
function unwrap(command: string): string {
  const word = /^\S*sh -l?c (.*)$/s.exec(command)?.[1];
  const quoted = /'([^']*)'|"((?:[^"\\]|\\.)*)"/gs;
  return (
    word?.replace(quoted, (_, single?: string, double = "") => single ?? double.replace(/\\(["\\$`])/g, "$1")) ??
    command
  );
}
