import type { TimedEvent } from "./agent.js";
import type { Failure } from "./failure.js";
import type { Market } from "./market.js";
import type { Bet, RoundKind } from "./records.js";
import type { Resources } from "./resources.js";

/**
 * A `done` run ended normally, a `forfeit` without a bet or a forecast, and a `stopped` one because of a void.
 * A `checking` run timed out in silence, and waits for its self-check's turn.
 */
export type LiveRunState = "starting" | "running" | "checking" | "done" | "forfeit" | "infra" | "stopped";

export interface LiveRun {
  runId: number;
  agent: string;
  name: string;
  state: LiveRunState;
  requestedModel: string;
  reportedModel: string | null;
  modelSwitched: boolean;
  bet: Bet | null;
  /** The number of valid forecasts, once a sweep's run has ended. */
  forecasts: number | null;
  failure: Failure | null;
  /** Set once the program has ended by itself. */
  exitCode: number | null;
  /** Absent until the run has been measured. */
  resources?: Resources;
}

export type PlaySubject =
  | { type: "round"; roundId: number; kind: RoundKind; market: Market; stakeMicros: number }
  | { type: "sweep"; date: string; markets: number };

/** A round or sweep whose clock is running. */
export interface LivePlay {
  subject: PlaySubject;
  allowanceMs: number;
  /** Real time since its start when the update was sent, comparable with each event's `offsetMs`. */
  elapsedMs: number;
  runs: LiveRun[];
}

/** A new watcher first gets `plays`, then the recent `output` of each run. */
export type LiveUpdate =
  | { type: "plays"; plays: LivePlay[] }
  | { type: "output"; runId: number; events: TimedEvent[] }
  /** The status or the records changed, so a watcher should request them again. */
  | { type: "changed" }
  /** Sent by the socket's client, not the engine. After a reconnection the plays and output are sent again. */
  | { type: "connection"; connected: boolean };
