import type { Check } from "./agent.js";
import type { RosterEntry } from "./contestant.js";
import type { CapUse, DailyPlan } from "./money.js";
import type { Warning } from "./notices.js";
import type { Incident } from "./records.js";
import type { LastBackup, Room } from "./room.js";

export interface SelfCheck {
  ok: boolean;
  atMs: number;
  checks: Check[];
  /** When a failed check is tried again. */
  retryAtMs: number | null;
}

export type HoldName =
  | "engine-down"
  | "rehearsal-over"
  | "engine-fault"
  | "clock"
  | "paused"
  | "slot"
  | "daily-cap"
  | "void-wait"
  | "at-once"
  | "sweep-time"
  | "budget"
  | "self-check"
  | "venue"
  | "no-market";

/** One reason why a round or a sweep may not start now. A later release may add names. */
export interface Hold {
  name: HoldName;
  /** A phrase, such as "play is paused". */
  why: string;
  /** Null if no time can be given. */
  untilMs: number | null;
}

/** What comes next, and what holds it until then. */
export interface Upcoming {
  /** Null if no time can be given, as when play is paused. */
  atMs: number | null;
  /** A phrase, such as "the next slot opens at 14:24". */
  why: string;
}

export interface Pause {
  /** Null until `resume`. */
  untilMs: number | null;
  /** Public. */
  reason: string | null;
}

/** The state of publishing, or of timestamps. */
export interface Delivery {
  lastAtMs: number | null;
  /** Something has happened since that it does not cover yet. */
  isOwed: boolean;
  /** Why the last try failed, while it is owed. */
  lastError: string | null;
}

/** A unit of systemd that runs a home's engine. */
export interface Service {
  /** Such as `pitboss.service`. */
  unit: string;
  /** The user's own manager has it, which `systemctl --user` reaches. */
  isUserUnit: boolean;
}

export interface EnginePlace {
  /** `command` is one action that found no engine. Null if nothing runs. */
  runsIn: "service" | "background" | "foreground" | "command" | null;
  /** The service that the home belongs to, even while it is stopped. */
  service: Service | null;
}

export interface Status extends EnginePlace {
  version: string;
  /** `stopped` is a report read from the store with no engine running. */
  engine: "running" | "stopping" | "stopped";
  /** The engine's process, if there is one. */
  pid: number | null;
  /** Anything on a replay venue is a rehearsal. */
  mode: "rehearsal" | "paper" | "live";
  venue: string;
  /** Scheduled time. */
  nowMs: number;
  /** The clock jumps over waits, so `nowMs` does not tick between updates. */
  clockSkips: boolean;
  /** Bubblewrap cannot run here, so the built-in baselines rehearse without it. */
  unconfined: boolean;
  /** A rehearsal has played and settled everything. */
  finished: boolean;
  /** Counted from 1. Null in pre-season. */
  season: number | null;
  paused: boolean;
  /** Null unless play is paused. */
  pause: Pause | null;
  /** A restored home that has not taken over. It publishes nothing, and sends no heartbeat. */
  restoredCopy: boolean;
  slots: { used: number; open: number; perDay: number };
  runningRounds: number[];
  runningSweep: string | null;
  pendingRounds: number;
  nextRound: Upcoming;
  nextSweep: Upcoming;
  /** Everything that holds the next scheduled round and sweep. `nextRound` and `nextSweep` give the one that matters most. */
  holds: { round: Hold[]; sweep: Hold[] };
  selfCheck: SelfCheck | null;
  openIncidents: Incident[];
  /** The newest incident, open or closed, so that a console can tell when there is a new one. */
  lastIncidentId: number;
  /** Where the configuration differs from the rules in force, such as "stake: 100 → 200". */
  pendingAmendments: string[];
  roster: RosterEntry[];
  /** They do not change the exit code of `status`. */
  warnings: Warning[];
  /** Empty with no budget. */
  budget: CapUse[];
  plan: DailyPlan;
  lastSeal: { date: string; sha256: string; atMs: number } | null;
  /** Null with no timestamp authority configured. */
  stamps: Delivery | null;
  /** Null with no `[publish].dir`. */
  publishing: Delivery | null;
  room: Room;
  lastBackup: LastBackup | null;
}
