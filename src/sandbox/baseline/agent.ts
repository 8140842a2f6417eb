import { join } from "node:path";
import {
  type Agent,
  type AgentCheck,
  type AgentEvent,
  type GatedRun,
  type Launch,
  passedCheck,
} from "../../contract/agent.js";
import type { Contestant } from "../../contract/contestant.js";
import type { RunnerOptions } from "../agent-runner.js";
import { inside } from "../bubblewrap/inside.js";
import { failedTrial } from "../bubblewrap/remedies.js";
import { FileMemo } from "../file-memo.js";
import { PlainReader } from "../plain-reader.js";
import type { Sandbox } from "../sandbox.js";
import { stepOf } from "./steps.js";

const programName = "baseline.cjs";

const advice = "Restart the engine. If that does not help, reinstall Pitboss.";
const trialPrompt = "Markets (a test):\ntrial | Does this program run? | Yes 0.500, No 0.500 | never\n\n";
/** All baselines are one program, so one trial serves them all until its file changes. */
const trials = new FileMemo<true>();

/** A built-in stand-in for a real agent. Its `model` names its strategy. */
export function baselineAgent(contestant: Contestant, sandbox: Sandbox, options: RunnerOptions): Agent {
  const argv = [inside.node, join(inside.programsDir, programName), contestant.model];
  const mounts = [{ source: options.programsDir, target: inside.programsDir }];
  return {
    async check(_, signal): Promise<AgentCheck> {
      const tryProgram = async (): Promise<true> => {
        const parts = { argv: [...argv, "trial", "0"], mounts, stdin: trialPrompt };
        const { stdout, stderr } = await sandbox.capture(parts, signal);
        if (stdout.includes('"id":"trial"')) return true;
        throw new Error(`${programName} did not forecast a test market: ${stderr || "it gave no reason"}`);
      };
      const check = await trials.get(join(options.programsDir, programName), tryProgram).then(
        () => passedCheck(contestant.key, "The built-in baseline forecast a test market."),
        (error: unknown) => failedTrial(contestant.key, error, advice),
      );
      return { check, usage: null };
    },
    launch(launch: Launch): Promise<GatedRun> {
      // A paced baseline takes at most half of the time allowed.
      const maxPaceMs = options.pacedBaselines ? launch.allowanceMs / 2 : 0;
      const reader = new BaselineReader(contestant.model);
      const args = [launch.seed, String(maxPaceMs)];
      return sandbox.launch(
        { argv: [...argv, ...args], mounts, stdin: launch.prompt, isBuiltIn: true, reader },
        launch,
      );
    },
  };
}

class BaselineReader extends PlainReader {
  constructor(private readonly strategy: string) {
    super();
  }

  override stdout(line: string): AgentEvent[] {
    const step = stepOf(line);
    return step ? [step] : super.stdout(line);
  }

  override model(): string {
    return this.strategy;
  }
}
