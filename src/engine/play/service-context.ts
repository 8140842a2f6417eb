import type { EnginePlace } from "../../contract/status.js";
import type { TimedSpan } from "../../record/rules/cpu-use.js";
import type { AgentRunner } from "../../sandbox/agent-runner.js";
import type { Lifecycle } from "../base/lifecycle.js";
import type { Log } from "../base/log.js";
import type { SerialQueue } from "../base/serial-queue.js";
import type { Settings } from "../config/config.js";
import type { JobRunner } from "../publish/jobs/jobs.js";
import type { EngineContext } from "../store/commit.js";
import type { HomeReader } from "../store/home-reader.js";
import type { Venue } from "../venues/venue.js";
import type { EngineFaults } from "./health/engine-faults.js";
import type { LiveBoard } from "./live-board.js";
import type { Destinations } from "./outbox/destinations.js";
import type { RunningPlays } from "./running-plays.js";
import type { ProcessState } from "./schedule/holds.js";

/** The configuration, with the venue, sandbox and destinations that were built from it. */
export interface Setup extends Pick<Settings, "config" | "file"> {
  venue: Venue;
  runner: AgentRunner;
  destinations: Destinations;
}

export interface Rehearsal {
  /** Makes the baselines' choices repeatable. */
  seed: number;
  /** No round or sweep starts from this time on. */
  playEndsAtMs: number;
  /** Someone is watching the rehearsal in the console. */
  watched: boolean;
  /** The baselines play with no sandbox. */
  unconfined: boolean;
}

/** An engine's injected dependencies, which the simulation replaces. */
export interface Seams extends HomeReader {
  readonly log: Log;
  /** A reload replaces its fields. Work that must not see a change takes the field that it needs at its start. */
  readonly setup: Readonly<Setup>;
  /** Reads the configuration again, and throws if it is wrong. */
  readSetup(): Setup;
  readonly runJob: JobRunner;
  /** Null keeps no cache. */
  readonly cacheDir: string | null;
  /** How often the venue is polled for markets and results. */
  readonly pollMs: number;
  /** Null unless the engine is rehearsing. */
  readonly rehearsal: Rehearsal | null;
  readonly place: EnginePlace;
}

/** For work that also reaches outside the store: to the venue, the agents or the operator's commands. */
export interface ServiceContext extends EngineContext, Seams {
  readonly lifecycle: Lifecycle;
  readonly faults: EngineFaults;
  readonly plays: RunningPlays;
  readonly live: LiveBoard;
  /** The latest spans of the runs of every play, since they all share the CPU. */
  readonly cpuSpans: TimedSpan[];
  /** Steps and the operator's own starts take turns in it, so that each judges the caps on what the last one did. */
  readonly queue: SerialQueue;
  processState(): ProcessState;
}

/** Polls fall on whole multiples of the period, so that a resumed rehearsal keeps its times. */
export function nextPollMs({ clock, pollMs }: ServiceContext): number {
  return (Math.floor(clock.nowMs() / pollMs) + 1) * pollMs;
}
