// Written from Antigravity's changelog and from published captures. The CLI itself has not been run.
import * as z from "zod";
import type { AgentEvent } from "../../../contract/agent.js";
import { parseObject } from "../../../text/json.js";
import { DeltaText } from "../shared/streams/delta-text.js";
import { modelName, optional, optionalCount, optionalText, toolInput } from "../shared/streams/fields.js";
import type { StreamParser } from "../shared/streams/json-reader.js";
import type { RunState } from "../shared/streams/run-state.js";
import { type ToolVerbs, toolEvent } from "../shared/streams/tool-line.js";

const toolVerbs: ToolVerbs = {
  run_command: "$",
  search_web: "search",
  read_url_content: "fetch",
  view_file: "read",
  write_to_file: "write",
};

const stepSchema = z.object({
  step_index: optionalCount,
  step_type: z.enum(["user_input", "agent_response", "tool"]),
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
  usage: optional(z.object({ input_tokens: optionalCount, output_tokens: optionalCount })),
});

const lineSchema = z.discriminatedUnion("event", [
  z.object({ event: z.literal("init"), init: z.object({ model: optional(modelName) }) }),
  z.object({ event: z.literal("step_update"), step_update: stepSchema }),
  z.object({ event: z.literal("result"), result: resultSchema }),
]);

const apiErrorSchema = z.object({ short_error: optionalText, status: optionalText, error_code: optionalCount });

export function agyParser(run: RunState): StreamParser {
  const text = new DeltaText("text");
  const shownTools = new Set<number | null>();
  let hasSucceeded = false;
  let errorText: string | null = null;
  let apiError: z.infer<typeof apiErrorSchema> | null = null;
  let toolOutput = "";

  function read(json: unknown): AgentEvent[] | null {
    const line = lineSchema.safeParse(json).data;
    switch (line?.event) {
      case "init":
        if (line.init.model) run.answeredBy(line.init.model);
        return [];
      case "step_update":
        return readStep(line.step_update);
      case "result":
        return [...text.close(), ...readResult(line.result)];
      default:
        return null;
    }
  }

  function readStep(step: z.infer<typeof stepSchema>): AgentEvent[] {
    if (step.step_type === "user_input") return [];
    if (step.step_type === "agent_response") {
      if (!step.text_delta) return [];
      run.progressed();
      const events = text.add(step.text_delta);
      run.answer = text.message;
      return events;
    }
    run.progressed();
    const events = text.close();
    if (!shownTools.has(step.step_index)) {
      shownTools.add(step.step_index);
      const input = toolInput.parse(step.tool_info?.parameters ?? step.tool_info);
      events.push(toolEvent(step.tool_name ?? "tool", input, toolVerbs));
    }
    if (step.state === "ACTIVE") return events;
    toolOutput = step.tool_info?.output ?? "";
    return [...events, { kind: "tool-result", text: toolOutput }];
  }

  function readResult({ status, response, error, finished_reason, usage }: z.infer<typeof resultSchema>): AgentEvent[] {
    if (usage) run.usage = { inputTokens: usage.input_tokens, outputTokens: usage.output_tokens, costUsd: null };
    run.answer = response || run.answer;
    hasSucceeded = status === "SUCCESS" && finished_reason === null;
    if (hasSucceeded) {
      run.succeeded();
      return [];
    }
    // Reaching the CLI's own time limit, or being interrupted, is not a failure of the vendor.
    const isCutShort = finished_reason === "print_timeout" || finished_reason === "interrupted";
    errorText = isCutShort ? "cancelled" : (error ?? errorText);
    return [run.failed({ message: errorText ?? "The run failed" })];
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
    if (apiError && !hasSucceeded) {
      const message = [...new Set([errorText, apiError.short_error])].filter(Boolean).join("\n") || "API error";
      run.failed({ message, kind: apiError.status, status: apiError.error_code });
    }
    return text.close();
  }

  return { read, readStderr, finish, printsOnStart: false };
}
