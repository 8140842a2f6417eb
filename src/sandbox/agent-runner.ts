import type { Agent, Check } from "../contract/agent.js";
import type { Contestant } from "../contract/contestant.js";

export type Environment = Readonly<Record<string, string | undefined>>;

/** Where the contestants play: the sandbox, and an Agent for anyone who enters it. */
export interface AgentRunner {
  /** Named `sandbox`. It tries the real arguments, and never rejects. */
  check(signal: AbortSignal): Promise<Check>;
  agent(contestant: Contestant): Agent;
}

export interface RunnerOptions {
  /** The whole roster, so that each agent's secrets are removed from every agent's output. */
  contestants: Contestant[];
  /** The engine's environment and secrets. CLIs, logins and bubblewrap are found through its `PATH` and `HOME`. */
  env: Environment;
  /** A folder with `bench.cjs` and `baseline.cjs`, which no upgrade changes while the engine runs. */
  programsDir: string;
  /** The Pitboss home and the replay file. They stay out of sight even under a mount or a system folder. */
  hiddenPaths: string[];
  /** Baselines take their time, so that there is something to watch. */
  pacedBaselines: boolean;
  /** Only for a rehearsal where bubblewrap cannot run. Anyone but a built-in baseline is then refused. */
  unconfinedBaselines: boolean;
}
