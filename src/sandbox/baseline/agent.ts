import { accessSync, constants } from "node:fs";
import { join } from "node:path";
import {
  type Agent,
  type AgentEvent,
  type Check,
  failedCheck,
  type GatedRun,
  type Launch,
  passedCheck,
} from "../../contract/agent.js";
import type { Contestant } from "../../contract/contestant.js";
import { failureOf } from "../../contract/failure.js";
import type { RunnerOptions } from "../agent-runner.js";
import { inside } from "../bubblewrap/inside.js";
import { PlainReader } from "../plain-reader.js";
import type { Sandbox } from "../sandbox.js";
import { stepOf } from "./steps.js";

const programName = "baseline.cjs";

/** A built-in stand-in for a real agent. Its `model` names its strategy. */
export function baselineAgent(contestant: Contestant, sandbox: Sandbox, options: RunnerOptions): Agent {
  const argv = [inside.node, join(inside.programsDir, programName), contestant.model];
  const mounts = [{ source: options.programsDir, target: inside.programsDir }];
  return {
    check: async () => ({ check: checkProgram(contestant.key, options.programsDir), usage: null }),
    launch(launch: Launch): Promise<GatedRun> {
      // A paced baseline is done in half of a short clock.
      const maxPaceMs = options.pacedBaselines ? launch.allowanceMs / 2 : 0;
      const reader = new BaselineReader(contestant.model);
      const args = [launch.seed, String(maxPaceMs)];
      return sandbox.launch({ argv: [...argv, ...args], mounts, stdin: launch.prompt, reader }, launch);
    },
  };
}

/** The program is always mounted, and the sandbox's own check tries Node, so nothing need be started. */
function checkProgram(key: string, programsDir: string): Check {
  try {
    accessSync(join(programsDir, programName), constants.R_OK);
    return passedCheck(key, "The built-in baseline is in place.");
  } catch (error) {
    return failedCheck(
      key,
      failureOf(error, "sandbox"),
      "Restart the engine. If that does not help, reinstall Pitboss.",
    );
  }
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
