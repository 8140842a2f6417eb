import {
  type Agent,
  type AgentEvent,
  type Check,
  failedCheck,
  type Launch,
  passedCheck,
  type RunEnding,
} from "../contract/agent.js";
import type { Contestant } from "../contract/contestant.js";
import { failureOf } from "../contract/failure.js";
import { remedyFor } from "./bubblewrap/remedies.js";
import { PlainReader } from "./plain-reader.js";
import type { ProcessEnd } from "./program.js";
import { secretsAmong } from "./redaction/roster-secrets.js";
import { type Sandbox, unwatched } from "./sandbox.js";

/** EX_TEMPFAIL. */
const infrastructureExitCode = 75;

/** Anyone's program: the prompt on stdin, `bench` on the PATH, and the answer on stdout. */
export function commandAgent(contestant: Contestant, sandbox: Sandbox): Agent {
  const env = sandbox.variablesOf(contestant);
  const mounts = contestant.mounts.map((path) => ({ source: path, target: path }));
  const parts = { argv: contestant.command, env, mounts, secrets: secretsAmong(env) };
  const launch: Agent["launch"] = (details: Launch) =>
    sandbox.launch({ ...parts, stdin: details.prompt, reader: new CommandReader() }, details);
  return {
    launch,
    check: async (_, signal) => ({ check: await checkAtGate(contestant, launch, signal), usage: null }),
  };
}

/** Only a program that the sandbox can see reaches the gate, and this one is stopped there. */
async function checkAtGate(contestant: Contestant, launch: Agent["launch"], signal: AbortSignal): Promise<Check> {
  const stop = new AbortController();
  const abort = (): void => stop.abort();
  signal.addEventListener("abort", abort);
  try {
    const run = await launch(unwatched(stop.signal));
    abort();
    await run.ending;
    signal.throwIfAborted();
    return passedCheck(contestant.key, `${contestant.command[0]} is visible in the sandbox.`);
  } catch (error) {
    const failure = failureOf(error, "sandbox");
    const advice = `Under [contestants.${contestant.key}], give the full path of an executable file in \`command\`, and list its folder in \`mounts\`.`;
    return failedCheck(contestant.key, failure, remedyFor(failure.detail) ?? advice);
  } finally {
    signal.removeEventListener("abort", abort);
  }
}

class CommandReader extends PlainReader {
  private lastComplaint = "";

  override stderr(line: string): AgentEvent[] {
    if (line.trim() !== "") this.lastComplaint = line;
    return super.stderr(line);
  }

  override end(end: ProcessEnd): { events: AgentEvent[]; ending: RunEnding } {
    const { events, ending } = super.end(end);
    if (end.exitCode !== infrastructureExitCode) return { events, ending };
    const detail = `The program reported an infrastructure failure (exit ${infrastructureExitCode}). ${this.lastComplaint}`;
    return {
      events,
      ending: { ...ending, failure: { cause: "vendor-outage", detail: detail.trim(), resetsAtMs: null } },
    };
  }
}
