import type { AgentEvent, Launch } from "../../src/contract/agent.js";
import type { Contestant } from "../../src/contract/contestant.js";
import type { RunnerOptions } from "../../src/sandbox/agent-runner.js";
import { openRunner } from "../../src/sandbox/open-runner.js";
import { distDir } from "./pitboss.js";

export function contestantWith(fields: Partial<Contestant>): Contestant {
  const entry = { key: "mine", name: "Mine", color: "#ffffff", model: "mine", modelName: "Mine", reasoning: null };
  return {
    ...entry,
    cli: "command",
    executable: null,
    command: [],
    mounts: [],
    allow: [],
    env: [],
    venueKeyEnv: null,
    ...fields,
  };
}

export function shell(script: string, fields: Partial<Contestant> = {}) {
  return contestantWith({ command: ["/bin/bash", "-c", script], ...fields });
}

export function nodeScript(source: string, fields: Partial<Contestant> = {}) {
  return contestantWith({ command: ["node", "-e", source], ...fields });
}

export function runnerOptions(options: Partial<RunnerOptions> = {}): RunnerOptions {
  const fixed = { programsDir: distDir, hiddenPaths: [], pacedBaselines: false, unconfinedBaselines: false };
  return { ...fixed, contestants: [], ...options, env: { ...process.env, ...options.env } };
}

/** A launch that records all that comes out of it. Its `bench` accepts anything. */
export function recordedLaunch(fields: Partial<Launch> = {}) {
  const events: AgentEvent[] = [];
  const requests: unknown[] = [];
  const models: string[] = [];
  const stop = new AbortController();
  const launch: Launch = {
    prompt: "",
    bench: async (request) => {
      requests.push(request);
      return { ok: true, result: { placed: true } };
    },
    allowanceMs: 300_000,
    seed: "1",
    signal: stop.signal,
    onEvent: (event) => events.push(event),
    onModel: (model) => models.push(model),
    ...fields,
  };
  const textsOf = (kind: AgentEvent["kind"]) => events.filter((event) => event.kind === kind).map(({ text }) => text);
  return { launch, events, requests, models, textsOf, stop: () => stop.abort() };
}

type RunSetup = Partial<RunnerOptions> & { launch?: Partial<Launch> };

export async function bringToGate(contestant: Contestant, { launch, ...options }: RunSetup = {}) {
  const record = recordedLaunch(launch);
  const runner = openRunner(runnerOptions({ contestants: [contestant], ...options }));
  return { ...record, ...(await runner.agent(contestant).launch(record.launch)) };
}

export async function start(contestant: Contestant, setup: RunSetup = {}) {
  const run = await bringToGate(contestant, setup);
  run.start();
  return run;
}

export async function play(contestant: Contestant, setup: RunSetup = {}) {
  const run = await start(contestant, setup);
  return { ...run, ...(await run.ending) };
}
