import type { Operations } from "../../contract/operations.js";
import type { Environment } from "../config/config.js";
import type { Home } from "../core/home.js";
import type { Log } from "../core/log.js";

export interface HomeOptions {
  home: Home;
  env: Environment;
}

export interface RehearsalOptions {
  /** Whose contestants and rules to use. It differs from `home` when a real venue's home lends them. */
  configHome: Home;
  /** Absolute. Null means the one that the home rehearsed with, or its replay venue's, or the one that ships. */
  marketsFile: string | null;
  seed: number | null;
  days: number | null;
  spendQuota: boolean;
  /** Someone is watching: baselines pace themselves, and the engine stays up when play is over. */
  watched: boolean;
}

export interface EngineOptions extends HomeOptions {
  log: Log;
  rehearsal: RehearsalOptions | null;
}

/** The holder of a home's lock. */
export interface Engine {
  operations: Operations;
  /** Runs the scheduler until `stop`, or to the end of an unwatched rehearsal. Actions work without it. */
  run(): Promise<void>;
  /** Voids whatever is still live, and releases the lock. */
  close(): Promise<void>;
}
