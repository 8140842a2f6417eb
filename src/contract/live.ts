import type { TimedEvent } from "./agent.js";
import type { Failure } from "./failure.js";
import type { Market } from "./market.js";
import type { Bet, RoundKind } from "./records.js";

/** `done` ended well. `forfeit` ended without a bet or a forecast. `stopped` was ended by a void. */
export type LiveRunState = "starting" | "running" | "done" | "forfeit" | "infra" | "stopped";

export interface LiveRun {
  runId: number;
  agent: string;
  name: string;
  state: LiveRunState;
  requestedModel: string;
  reportedModel: string | null;
  modelSwitched: boolean;
  bet: Bet | null;
  /** Valid forecasts, once a sweep's run has ended. */
  forecasts: number | null;
  failure: Failure | null;
}

export type PlaySubject =
  | { type: "round"; roundId: number; kind: RoundKind; market: Market; stakeMicros: number }
  | { type: "sweep"; date: string; markets: number };

/** A round or sweep whose clock is running. */
export interface LivePlay {
  subject: PlaySubject;
  allowanceMs: number;
  /** Real time on its clock when the update was sent, on the scale of each event's `offsetMs`. */
  elapsedMs: number;
  runs: LiveRun[];
}

/** A new watcher first gets `plays`, then the recent `output` of each run. */
export type LiveUpdate =
  | { type: "plays"; plays: LivePlay[] }
  | { type: "output"; runId: number; events: TimedEvent[] }
  /** The status or the records changed, and are worth asking for again. */
  | { type: "changed" }
  /** From the socket's client. After a reconnection everything is sent afresh. */
  | { type: "connection"; connected: boolean };
