import type { Readable, Writable } from "node:stream";
import type { Agent, Check } from "../contract/agent.js";
import type { Contestant } from "../contract/contestant.js";

export type Environment = Readonly<Record<string, string | undefined>>;

/** Runs contestants: it checks the sandbox, and makes an Agent for each contestant. */
export interface AgentRunner {
  /** Starts a sandbox as a run would. The check is named `sandbox`, and the promise never rejects. */
  check(signal: AbortSignal): Promise<Check>;
  agent(contestant: Contestant): Agent;
}

export interface Shell {
  input: Readable;
  output: Writable;
  /** Null if the input is not a terminal. */
  size: { columns: number; rows: number } | null;
}

export interface RunnerOptions {
  /** The whole roster, so that no sandbox is given any contestant's exchange key. */
  contestants: Contestant[];
  /** The engine's environment and secrets. CLIs, logins and bubblewrap are found through its `PATH` and `HOME`. */
  env: Environment;
  /** The names in `env` that come from `secrets.env`. */
  secretNames?: string[];
  /** A folder with `bench.cjs` and `baseline.cjs`, which no upgrade changes while the engine runs. */
  programsDir: string;
  /** The Pitboss home and the replay file. Sandboxes cannot see these, even under a mount or a system folder. */
  hiddenPaths: string[];
  /** `shared`, the default, is the host's. */
  network?: "private" | "shared";
  /** Keeps the vendors' API keys in the engine, behind a gateway. It needs a private network. */
  hideKeys?: boolean;
  /** A name that leads nowhere in a sandbox: that of the site, which shows every agent's results. */
  hiddenHost?: string | null;
  /** Whether baselines pause between steps, so that there is something to watch in the console. */
  pacedBaselines: boolean;
  /** Runs baselines with no sandbox, for a rehearsal where bubblewrap cannot run. Other contestants are refused. */
  unconfinedBaselines: boolean;
  /** A terminal that gets a shell in the sandbox of each play, in place of the agent. */
  shell?: Shell | null;
}
