import { type Agent, failedCheck, passedCheck } from "../contract/agent.js";
import type { Contestant } from "../contract/contestant.js";
import { InfrastructureError } from "../contract/failure.js";
import type { AgentRunner, RunnerOptions } from "./agent-runner.js";
import { baselineAgent } from "./baseline/agent.js";
import { inBubblewrap } from "./bubblewrap/spawn.js";
import { checkSandbox } from "./check-sandbox.js";
import { commandAgent } from "./command/command-agent.js";
import { Sandbox } from "./sandbox.js";
import { unconfinedBaseline } from "./unconfined.js";
import { loginDirsOf } from "./vendors/shared/logins/find-credential.js";
import { vendorAgent } from "./vendors/vendor-agent.js";

/** A runner starts nothing and holds nothing open, so a new one can be made whenever the configuration is read. */
export function openRunner(options: RunnerOptions): AgentRunner {
  return options.unconfinedBaselines ? unconfinedRunner(options) : confinedRunner(options);
}

function confinedRunner(options: RunnerOptions): AgentRunner {
  const hiddenPaths = [...options.hiddenPaths, ...loginDirsOf(options.env)];
  const sandbox = new Sandbox(options, inBubblewrap({ ...options, hiddenPaths }));
  return {
    check: (signal) => checkSandbox(sandbox, options, signal),
    agent(contestant: Contestant): Agent {
      if (contestant.cli === "baseline") return baselineAgent(contestant, sandbox, options);
      if (contestant.cli === "command") return commandAgent(contestant, sandbox);
      return vendorAgent({ ...contestant, cli: contestant.cli }, sandbox, options.env);
    },
  };
}

function unconfinedRunner(options: RunnerOptions): AgentRunner {
  const host = new Sandbox(options, unconfinedBaseline(options.programsDir));
  return {
    check: async () => passedCheck("sandbox", "There is none: only the built-in baselines play, unconfined."),
    agent: (contestant) =>
      contestant.cli === "baseline" ? baselineAgent(contestant, host, options) : refusedAgent(contestant),
  };
}

function refusedAgent({ key }: Contestant): Agent {
  const error = new InfrastructureError("sandbox", "Only the built-in baselines may run without bubblewrap.");
  const remedy = "Make bubblewrap work: `pitboss doctor` says how.";
  return {
    check: async () => ({ check: failedCheck(key, error.failure, remedy), usage: null }),
    launch: () => Promise.reject(error),
  };
}
