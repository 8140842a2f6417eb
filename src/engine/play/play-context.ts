import type { LiveBoard } from "./live-board.js";
import type { RunningPlays } from "./running-plays.js";
import type { ServiceContext } from "./service-context.js";

/** What a function needs in order to run agents in a round or a sweep. */
export interface PlayContext extends ServiceContext {
  readonly plays: RunningPlays;
  readonly live: LiveBoard;
  /** Makes the baselines' choices repeatable. */
  readonly seed: number;
}
