import * as z from "zod";
import {
  type AgentEvent,
  infrastructureExitCode,
  type RunEnding,
  type Usage,
  unknownUsage,
} from "../../contract/agent.js";
import type { Price } from "../../contract/contestant.js";
import { failureOf } from "../../contract/failure.js";
import { costOf, maxRunUsd } from "../../contract/pricing.js";
import { parseObject } from "../../text/json.js";
import { PlainReader } from "../plain-reader.js";
import type { ProcessEnd } from "../program.js";

const usageLine = /^BENCH_USAGE\b/;
const toolLine = /^BENCH_TOOL\s+(\S.*)/s;
const maxTokens = 1e10;

const tokens = z.int().min(0).max(maxTokens).nullable().default(null);
const usageSchema = z.object({
  input_tokens: tokens,
  cached_input_tokens: tokens,
  output_tokens: tokens,
  cost_usd: z.number().min(0).nullable().default(null),
});

const usageKeys = Object.keys(usageSchema.shape).join(", ");

/** Reads a `command` contestant, which may report its usage and tool calls on stderr, and a failure by its exit code. */
export class CommandReader extends PlainReader {
  private lastStderrLine = "";
  private usage: Usage = unknownUsage;

  constructor(private readonly price: Price | null) {
    super();
  }

  override stderr(line: string): AgentEvent[] {
    const call = toolLine.exec(line)?.[1];
    if (call !== undefined) return [{ kind: "tool", text: call.replace(/\s+/g, " ").trimEnd() }];
    const events = super.stderr(line);
    if (!usageLine.test(line)) {
      if (line.trim() !== "") this.lastStderrLine = line;
      return events;
    }
    const json = parseObject(line.replace(usageLine, "").trim());
    const reported = usageIn(json, this.price);
    if (typeof reported === "string") {
      this.usage = asLowerBound(this.usage);
      return [...events, { kind: "note", text: `that BENCH_USAGE is ignored: ${reported}` }];
    }
    this.usage = reported;
    const unknown = Object.keys(json ?? {}).filter((key) => !Object.hasOwn(usageSchema.shape, key));
    return unknown.length > 0
      ? [...events, { kind: "note", text: `that BENCH_USAGE counts, but only its ${usageKeys}` }]
      : events;
  }

  override end(end: ProcessEnd): { events: AgentEvent[]; ending: RunEnding } {
    const { events, ending } = super.end(end);
    const detail = `The program reported an infrastructure failure (exit ${infrastructureExitCode}). ${this.lastStderrLine}`;
    const failure = end.exitCode === infrastructureExitCode ? failureOf(detail.trim(), "vendor-outage") : null;
    // A program that did not end well may have spent more after its last report.
    const usage = ending.exit === "finished" ? this.usage : asLowerBound(this.usage);
    return { events, ending: { ...ending, usage, failure } };
  }
}

/** The usage, or why the line is not believed. */
function usageIn(json: unknown, price: Price | null): Usage | string {
  const parsed = usageSchema.safeParse(json);
  if (!parsed.success) {
    const [key] = parsed.error.issues[0]?.path ?? [];
    if (key === undefined) return "it needs one JSON object";
    return `${String(key)} must be a ${key === "cost_usd" ? "number" : "whole number"}, and not negative or absurd`;
  }
  const { input_tokens, output_tokens, cached_input_tokens, cost_usd } = parsed.data;
  if ((input_tokens ?? output_tokens ?? cost_usd) === null) return "it has no input_tokens, output_tokens or cost_usd";
  const cached = cached_input_tokens ? { cachedInputTokens: cached_input_tokens } : {};
  const usage = { inputTokens: input_tokens, outputTokens: output_tokens, costUsd: cost_usd, ...cached };
  if ((costOf(usage, price) ?? 0) > maxRunUsd) return "its cost is over $1,000";
  const lacksTokens = input_tokens === null || output_tokens === null || (cached_input_tokens ?? 0) > input_tokens;
  return cost_usd === null && lacksTokens ? asLowerBound(usage) : usage;
}

function asLowerBound(usage: Usage): Usage {
  return usage === unknownUsage ? usage : { ...usage, isLowerBound: true };
}
