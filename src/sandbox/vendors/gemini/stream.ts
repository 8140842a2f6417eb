import * as z from "zod";
import type { AgentEvent } from "../../../contract/agent.js";
import { secondMs } from "../../../contract/units.js";
import { type CliError, statusOf } from "../shared/streams/classify.js";
import { modelName, optional, optionalText, optionalTokens, tokenCount, toolInput } from "../shared/streams/fields.js";
import type { StreamParser } from "../shared/streams/json-reader.js";
import { mostLateCalls } from "../shared/streams/late-calls.js";
import type { RunState } from "../shared/streams/run-state.js";
import { type Spent, sumOf } from "../shared/streams/spending.js";
import { type ToolVerbs, toolEvents } from "../shared/streams/tool-line.js";
import { type Call, geminiCounts, readGeminiChats } from "./session-file.js";

/** The longest gap between two retries: Gemini's longest back-off, plus a minute's wait for a silent server. */
const retryGapMs = 105 * secondMs;

const toolVerbs: ToolVerbs = {
  run_shell_command: "$",
  google_web_search: "search",
  web_fetch: "fetch",
  read_file: "read",
  write_file: "write",
  replace: "write",
  glob: "find",
  grep_search: "find",
  list_directory: "list",
  write_todos: "plan",
  update_topic: "plan",
  invoke_agent: "delegate",
};

/** What it says at every start, of the terminal and the flags that Pitboss gives it. */
const banner =
  /^(?:Warning: (?:Basic terminal detected|256-color support not)|YOLO mode is enabled|Ripgrep is not available)/;

const errorSchema = optional(z.object({ type: optionalText, message: z.string() }));
const tokensSchema = z.object({ total_tokens: tokenCount, input_tokens: tokenCount, cached: optionalTokens });
const statsSchema = tokensSchema.extend({
  models: z.record(modelName, tokensSchema.extend({ input_tokens: optionalTokens })).catch({}),
});

const lineSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("init") }),
  z.object({ type: z.literal("message"), role: z.string(), content: z.string() }),
  z.object({ type: z.literal("tool_use"), tool_id: optionalText, tool_name: z.string(), parameters: toolInput }),
  z.object({ type: z.literal("tool_result"), tool_id: optionalText, output: optionalText, error: errorSchema }),
  z.object({ type: z.literal("error"), message: z.string() }),
  z.object({ type: z.literal("result"), status: z.string(), error: errorSchema, stats: optional(statsSchema) }),
]);

export function geminiParser(run: RunState): StreamParser {
  const openTools = new Set<string | null>();
  let toolOutput = "";
  let totals: Spent[] | null = null;
  let result: CliError | null = null;
  /** The error as reported on stderr, which has the HTTP status that the result lacks. Either may arrive first. */
  let report: Omit<CliError, "message"> = {};

  function read(json: unknown): AgentEvent[] | null {
    const line = lineSchema.safeParse(json).data;
    switch (line?.type) {
      case "init":
        return [];
      case "message":
        return line.role === "assistant" ? run.saidInPart(line.content) : run.endMessage();
      case "tool_use":
        run.toolStarted(line.tool_id, line.tool_name);
        if (openTools.size === 0) toolOutput = "";
        openTools.add(line.tool_id);
        return [...run.endMessage(), ...toolEvents(line.tool_name, line.parameters, toolVerbs)];
      case "tool_result":
        run.toolEnded(line.tool_id);
        openTools.delete(line.tool_id);
        toolOutput += `${line.output}\n${line.error?.message}\n`;
        return [{ kind: "tool-result", text: line.output ?? line.error?.message ?? "" }];
      case "error":
        return [{ kind: "error", text: line.message }];
      case "result":
        if (line.stats) readStats(line.stats);
        if (line.status !== "success") {
          result = { message: line.error?.message ?? "The run failed", kind: line.error?.type };
          return [...run.endMessage(), run.failed(result)];
        }
        run.succeeded();
        return run.endMessage();
      default:
        return null;
    }
  }

  function readStats({ models, ...all }: z.infer<typeof statsSchema>): void {
    const spentBy = (model: string | null, stats: z.infer<typeof tokensSchema>): Spent => ({
      model,
      ...geminiCounts(stats.total_tokens, stats.input_tokens, stats.cached),
    });
    const byModel = Object.entries(models).map(([model, stats]) => spentBy(model, stats));
    totals = sumOf(byModel).inputTokens === all.input_tokens ? byModel : [spentBy(null, all)];
    const used = Object.entries(models).flatMap(([model, stats]) => (stats.total_tokens > 0 ? model : []));
    // Web search and other side work run on a Flash model, beside the one that plays.
    const hasRequested = used.some((model) => run.isRequestedModel(model));
    const playing = used.filter((model) => run.isRequestedModel(model) || !model.includes("flash"));
    for (const model of hasRequested ? playing : used.slice(0, 1)) run.answeredBy(model);
  }

  function readStderr(line: string): AgentEvent[] | null {
    if (banner.test(line)) return [];
    // A tool's own retries and errors are printed here too, and an agent can choose their words.
    if (openTools.size > 0 || toolOutput.includes(line)) return null;
    // An overloaded server is reported as a `RetryableQuotaError` too, so that name says nothing.
    const reported = /^Error when talking to Gemini API .*?\.json (?!Retryable)(\w+): (.*)/.exec(line);
    if (reported) report = { kind: reported[1], status: statusOf({ message: reported[2] ?? "" }) };
    const retried = /^Attempt \d+ failed\W*(.*)/.exec(line)?.[1];
    if (retried === undefined) return null;
    return [run.retrying({ message: retried.replace(/^Retrying with backoff\W*/, "") }, retryGapMs)];
  }

  let unshownCalls: Call[] = [];

  function finish(keptDir: string | null): AgentEvent[] {
    const { hasDroppedReply, subagentCalls, ...chats } = readGeminiChats(keptDir);
    run.spending = {
      spent: totals ?? chats.spent,
      costUsd: null,
      isWhole: !hasDroppedReply && (totals !== null || chats.isWhole),
    };
    if (result) run.failed({ ...result, ...report });
    unshownCalls = subagentCalls.slice(0, mostLateCalls);
    return run.endMessage();
  }

  function* lateCalls(): Generator<AgentEvent[]> {
    for (const { name, args } of unshownCalls) yield toolEvents(name, Object(args), toolVerbs);
  }

  return { read, readStderr, finish, lateCalls, printsOnStart: true };
}
