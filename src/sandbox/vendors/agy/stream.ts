// Written from Antigravity's changelog and from published captures. The CLI itself has not been run.
import * as z from "zod";
import type { AgentEvent, TokenCounts } from "../../../contract/agent.js";
import { minuteMs } from "../../../contract/units.js";
import { parseObject } from "../../../text/json.js";
import {
  modelName,
  optional,
  optionalCount,
  optionalText,
  optionalTokens,
  toolNames,
} from "../shared/streams/fields.js";
import type { StreamParser } from "../shared/streams/json-reader.js";
import type { RunState } from "../shared/streams/run-state.js";
import { type ToolVerbs, toolEvents } from "../shared/streams/tool-line.js";

const toolVerbs: ToolVerbs = {
  run_command: "$",
  search_web: "search",
  read_url_content: "fetch",
  view_file: "read",
  write_to_file: "write",
};

/** The gap to expect after a first failed request. The CLI backs off, so it doubles with each further one. */
const firstRetryGapMs = minuteMs;

/** Reads of the cache are apart from the input. Thinking is apart from the output only if the total says so. */
const tokensSchema = z
  .object({
    input_tokens: optionalTokens,
    output_tokens: optionalTokens,
    thinking_tokens: optionalTokens,
    cache_read_tokens: optionalTokens,
    total_tokens: optionalTokens,
  })
  .transform(({ input_tokens, output_tokens, thinking_tokens, cache_read_tokens, total_tokens }): TokenCounts => {
    const isThinkingApart = total_tokens === input_tokens + output_tokens + thinking_tokens;
    return {
      inputTokens: input_tokens + cache_read_tokens,
      outputTokens: output_tokens + (isThinkingApart ? thinking_tokens : 0),
      cachedInputTokens: cache_read_tokens,
    };
  });

const stepSchema = z.object({
  step_index: optionalCount,
  step_type: z.string(),
  usage: optional(tokensSchema),
  state: optionalText,
  text_delta: optionalText,
  tool_name: optionalText,
  tool_info: optional(z.looseObject({ parameters: optional(z.record(z.string(), z.unknown())), output: optionalText })),
});

const resultSchema = z.object({
  status: z.string(),
  response: optionalText,
  error: optionalText,
  finished_reason: optionalText,
  usage: optional(tokensSchema),
});

const lineSchema = z.discriminatedUnion("event", [
  z.object({ event: z.literal("init"), init: z.object({ model: optional(modelName), tools: toolNames }) }),
  z.object({ event: z.literal("step_update"), step_update: stepSchema }),
  z.object({ event: z.literal("result"), result: resultSchema }),
]);

const apiErrorSchema = z.object({ short_error: optionalText, status: optionalText, error_code: optionalCount });

type Step = z.infer<typeof stepSchema>;

export function agyParser(run: RunState): StreamParser {
  const shownTools = new Set<number | null>();
  // A step is reported again each time that it changes, so steps are told apart by their index.
  let responseIndex: number | null = null;
  let errorIndex: number | null = null;
  const tokensByStep = new Map<unknown, TokenCounts>();
  let totals: TokenCounts | null = null;
  let hasSubagent = false;
  /** Whether the latest step is the model's own text. */
  let endsInAnswer = false;
  let failedTries = 0;
  let hasFailedStep = false;
  let hasSucceeded = false;
  let errorText: string | null = null;
  let apiError: z.infer<typeof apiErrorSchema> | null = null;
  let toolOutput = "";

  function read(json: unknown): AgentEvent[] | null {
    const line = lineSchema.safeParse(json).data;
    switch (line?.event) {
      case "init":
        if (line.init.model) run.answeredBy(line.init.model);
        run.listedTools(line.init.tools, ["search_web", "read_url_content"]);
        return [];
      case "step_update":
        countTokens(line.step_update);
        return readStep(line.step_update);
      case "result":
        return [...run.endMessage(), ...readResult(line.result)];
      default:
        return null;
    }
  }

  /** Keeps the steps' tokens, so that a killed run has them too. */
  function countTokens({ step_index, step_type, tool_name, usage }: Step): void {
    hasSubagent ||= /subagent/.test(tool_name ?? step_type);
    if (usage) tokensByStep.set(step_index ?? Symbol(), usage);
  }

  function readStep(step: Step): AgentEvent[] | null {
    switch (step.step_type) {
      case "user_input":
        return run.endMessage();
      case "agent_response":
        return readResponse(step);
      case "error_message":
        return [...run.endMessage(), ...readFailedTry(step)];
      case "tool":
        return readTool(step);
      default:
        return null;
    }
  }

  function progressed(): void {
    failedTries = 0;
    run.progressed();
  }

  function readResponse({ step_index, state, text_delta, usage }: Step): AgentEvent[] {
    if (text_delta || usage?.outputTokens) progressed();
    endsInAnswer = state !== "ERROR" && (endsInAnswer || Boolean(text_delta));
    if (!text_delta) return [];
    const events = step_index === responseIndex ? [] : run.endMessage();
    responseIndex = step_index;
    return [...events, ...run.saidInPart(text_delta)];
  }

  /** The step does not say what went wrong. */
  function readFailedTry({ step_index }: Step): AgentEvent[] {
    if (step_index !== null && step_index === errorIndex) return [];
    errorIndex = step_index;
    hasFailedStep = true;
    endsInAnswer = false;
    return [run.retrying({ message: "a request failed" }, firstRetryGapMs * 2 ** failedTries++)];
  }

  function readTool(step: Step): AgentEvent[] {
    failedTries = 0;
    endsInAnswer = false;
    const events = run.endMessage();
    if (!shownTools.has(step.step_index)) {
      run.toolStarted(step.step_index, step.tool_name);
      const { parameters, output: _, ...others } = step.tool_info ?? {};
      const input = parameters ?? others;
      // A step may be reported before it has its arguments.
      if (step.state === "ACTIVE" && Object.keys(input).length === 0) return events;
      shownTools.add(step.step_index);
      events.push(...toolEvents(step.tool_name ?? "tool", input, toolVerbs));
    }
    if (step.state === "ACTIVE") return events;
    run.toolEnded(step.step_index);
    toolOutput = step.tool_info?.output ?? "";
    return [...events, { kind: "tool-result", text: toolOutput }];
  }

  function readResult({ status, response, error, finished_reason, usage }: z.infer<typeof resultSchema>): AgentEvent[] {
    totals = usage;
    const events = run.saidInResult(response ?? "");
    // The result can repeat the error of a step from which the model went on to finish its turn.
    const hasRecovered = hasFailedStep && failedTries === 0 && (endsInAnswer || events.length > 0);
    const isSuccess = (status === "SUCCESS" || hasRecovered) && finished_reason === null;
    // The CLI can report success when it has run out of retries.
    hasSucceeded = isSuccess && (failedTries === 0 || events.length > 0);
    if (hasSucceeded) {
      run.succeeded();
      return events;
    }
    // Reaching the CLI's own time limit, or being interrupted, is not in itself a failure of the vendor.
    if (isSuccess || finished_reason === "print_timeout" || finished_reason === "interrupted") {
      errorText = "cancelled";
      return [...events, run.cutShort(errorText)];
    }
    errorText = error ?? errorText;
    return [...events, run.failed({ message: errorText ?? "The run failed" })];
  }

  function readStderr(line: string): AgentEvent[] | null {
    const [, label, rest = ""] = /^(error|AGY_ERROR): (.*)/.exec(line) ?? [];
    if (!label || toolOutput.includes(line)) return null;
    if (label === "error") errorText ??= rest;
    else apiError = apiErrorSchema.safeParse(parseObject(rest)).data ?? null;
    return [{ kind: "error", text: (label === "AGY_ERROR" && apiError?.short_error) || rest }];
  }

  /** A failed request shows in the result and in two kinds of stderr line, in any order, so they are merged last. */
  function finish(): AgentEvent[] {
    const spent = (totals ? [totals] : [...tokensByStep.values()]).map((tokens) => ({ model: null, ...tokens }));
    // Nothing says that the steps cover every request, or that the result covers subagents.
    run.spending = { spent, costUsd: null, isWhole: totals !== null && !hasSubagent };
    if (apiError && !hasSucceeded) {
      const message = [...new Set([errorText, apiError.short_error])].filter(Boolean).join("\n") || "API error";
      run.failed({ message, kind: apiError.status, status: apiError.error_code });
    }
    return [];
  }

  return { read, readStderr, finish, printsOnStart: false };
}
