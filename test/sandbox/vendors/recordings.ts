// Output of the real CLIs against mock model servers, with bulky fields and stack frames trimmed away.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { AgentEvent, Progress } from "../../../src/contract/agent.js";
import type { VendorCli } from "../../../src/contract/contestant.js";
import { vendors } from "../../../src/sandbox/vendors/registry.js";
import { jsonReader } from "../../../src/sandbox/vendors/shared/streams/json-reader.js";
import { isSameModel } from "../../../src/sandbox/vendors/shared/streams/same-model.js";

export const models = {
  claude: "claude-fable-5-1",
  codex: "gpt-6-luna",
  agy: "gemini-3.1-pro-high",
  gemini: "gemini-3.1-pro-preview",
  grok: "grok-4.7",
};

export const recordedAtMs = Date.parse("2026-12-25T11:04:00Z");

interface Recording {
  /** Null if the CLI was still running when it was killed. */
  exitCode: number | null;
  stdout: string[];
  stderr: string[];
}

export function recordingsOf(cli: VendorCli): Record<string, Recording> {
  const file = join(import.meta.dirname, cli, "fixtures/recordings.json");
  const cases: Record<string, Omit<Recording, "stdout"> & { stdout: object[] }> = JSON.parse(
    readFileSync(file, "utf8"),
  );
  return Object.fromEntries(
    Object.entries(cases).map(([name, run]) => [
      name,
      { ...run, stdout: run.stdout.map((line) => JSON.stringify(line)) },
    ]),
  );
}

export function recording(cli: VendorCli, name: string) {
  const found = recordingsOf(cli)[name];
  if (!found) throw new Error(`no recording ${cli}/${name}`);
  return found;
}

/** A reader with a clock that the test moves. Objects are given to it as lines of JSON. */
export function reading(cli: VendorCli, retryGapSeconds = 0) {
  let nowMs = recordedAtMs;
  const progress: Progress[] = [];
  const reader = jsonReader(vendors[cli].parser, {
    isRequestedModel: (reported) => isSameModel(models[cli], reported, vendors[cli].modelSpelling),
    cliVersion: null,
    nowMs: () => nowMs,
    onProgress: (each) => progress.push(each),
  });
  const events: AgentEvent[] = [];
  const take = (more: AgentEvent[]) => {
    events.push(...more);
    if (more.some(({ kind }) => kind === "retry")) nowMs += retryGapSeconds * 1000;
  };
  const run = {
    reader,
    progress,
    stdout(...lines: (string | object)[]) {
      for (const line of lines) take(reader.stdout(typeof line === "string" ? line : JSON.stringify(line)));
      return run;
    },
    stderr(...lines: string[]) {
      for (const line of lines) take(reader.stderr(line));
      return run;
    },
    at(seconds: number) {
      nowMs = recordedAtMs + seconds * 1000;
      return run;
    },
    /** Null stands for the deadline. */
    end(exitCode: number | null, keptDir: string | null = null) {
      const last = reader.end({ exitCode, stopped: exitCode === null }, keptDir);
      return { ...last.ending, events: [...events, ...last.events, ...[...(last.lateCalls ?? [])].flat()] };
    },
  };
  return run;
}

export function replay(cli: VendorCli, name: string) {
  const { stdout, stderr, exitCode } = recording(cli, name);
  return reading(cli)
    .stdout(...stdout)
    .stderr(...stderr)
    .end(exitCode);
}

/** A run's transcript without stderr, one line an event. */
export const shown = (run: { events: { kind: string; text: string }[] }) =>
  run.events.filter(({ kind }) => kind !== "stderr").map(({ kind, text }) => `${kind}: ${text}`);
