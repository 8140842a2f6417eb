import stripAnsi from "strip-ansi";
import type { AgentEvent } from "../../../../contract/agent.js";
import { parseObject } from "../../../../text/json.js";
import type { StreamReader } from "../../../program.js";
import { lateCallSteps } from "./late-calls.js";
import { type RunSetting, RunState } from "./run-state.js";

/** Parses one CLI's output. It records what it learns in the RunState, and returns the events for the transcript. */
export interface StreamParser {
  /** Takes a parsed line of stdout. Null means that it is not understood. */
  read(json: unknown): AgentEvent[] | null;
  /** Takes a line of stderr. Null means that it is ordinary output, not one of the CLI's events. */
  readStderr?(line: string): AgentEvent[] | null;
  /** Called at the end of the run. Returns any events that are still buffered. */
  finish?(keptDir: string | null): AgentEvent[];
  /** After `finish`, the tool calls that only the session files have, in short steps. */
  lateCalls?(): Iterable<AgentEvent[]>;
  /** Whether the CLI prints a line as it starts, before it has heard from its vendor. */
  printsOnStart: boolean;
}

export type NewStreamParser = (run: RunState) => StreamParser;

/** Reads a CLI that prints one JSON object a line. */
export function jsonReader(newParser: NewStreamParser, facts: RunSetting): StreamReader {
  const run = new RunState(facts);
  const parser = newParser(run);
  let missedStartLine = parser.printsOnStart;
  return {
    stdout(line): AgentEvent[] {
      missedStartLine = false;
      const json = parseObject(line);
      return shown((json === null ? null : parser.read(json)) ?? [{ kind: "unknown", text: line }]);
    },
    stderr(colouredLine): AgentEvent[] {
      const line = stripAnsi(colouredLine);
      if (line.trim() === "") return [];
      const events = parser.readStderr?.(line) ?? [{ kind: "stderr", text: line }];
      if (events.length > 0) run.sawStderr(line);
      return events;
    },
    model: () => run.model,
    hasResult: () => run.hasResult,
    isLost: () => run.isLost,
    end(end, keptDir): ReturnType<StreamReader["end"]> {
      const events = shown([...(parser.finish?.(keptDir) ?? []), ...run.endMessage()]);
      return { events, lateCalls: lateCallSteps(parser.lateCalls?.() ?? []), ending: run.ending(end, missedStartLine) };
    },
  };
}

function shown(events: AgentEvent[]): AgentEvent[] {
  return events.map(({ kind, text }) => ({ kind, text: text.trimEnd() })).filter(({ text }) => text !== "");
}
