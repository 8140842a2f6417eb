import type { Operations } from "../../../contract/operations.js";
import type { EnginePlace } from "../../../contract/status.js";
import type { Environment } from "../../base/environment.js";
import type { Home } from "../../base/home.js";
import type { Log } from "../../base/log.js";

export interface HomeOptions {
  home: Home;
  env: Environment;
}

export interface RehearsalOptions {
  /** The home whose contestants and rules are used. It differs from `home` when the rehearsal has a temporary one. */
  configHome: Home;
  /** The replay file's absolute path. If null: the file of the home's last rehearsal, its venue's, or the shipped one. */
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
  place: EnginePlace;
}

/** An open engine, which holds its home's lock until `close`. */
export interface Engine {
  /** `examine` needs a real home. */
  operations: Omit<Operations, "examine">;
  /** Runs the scheduler until `stop`, or to the end of an unwatched rehearsal. Actions work without the scheduler. */
  run(): Promise<void>;
  /** Stops as `stop` does, because the process got that signal. */
  stopOnSignal(signal: string): void;
  /** Voids whatever is still live, and releases the lock. */
  close(): Promise<void>;
}
