import type { AuditEntry, ChangelogEntry, Duel, Publisher } from "../contract/records.js";
import type { Spending } from "../contract/standings.js";
import type { PublicIncident } from "./facts/history.js";
import type { PublicRound } from "./facts/round.js";
import type { PublicSweep } from "./facts/sweep.js";
import type { Format } from "./formats.js";
import type { Method } from "./stats/arithmetic.js";
import type { Rosters } from "./stats/contestants.js";

/**
 * All that the public may see, and the only input of the statistics, the export's documents and the site. The engine
 * builds it from the store, and `verify` from an export. Lists come oldest first.
 */
export interface PublicRecord extends Rosters, Method {
  /** Chooses the documents' keys. */
  format: Format;
  /** The program that wrote the export, and its version. */
  generator: string;
  takenAtMs: number;
  rehearsal: boolean;
  /** The start date of the current season, or null in pre-season. */
  season: string | null;
  changelog: ChangelogEntry[];
  /** When a home that had played under release 0.1.0 got the corrected rules. Null for a newer home. */
  correctedOn: string | null;
  publisher: Publisher;
  /** The transcripts of play that ended earlier have left the site. Null if none leaves for its age. */
  transcriptsSinceMs: number | null;
  rounds: PublicRound[];
  sweeps: PublicSweep[];
  /** One of `sweeps`. The engine reads it without the others, for a page that a new round changes. */
  sweepOn(date: string): PublicSweep;
  duels: Duel[];
  incidents: PublicIncident[];
  audit: AuditEntry[];
  /** Usage is public only in totals. */
  spending: Spending[];
}

/**
 * Gives what `compute` gives, which may read only a record's sweeps, duels, rosters and rules. The exporter remembers
 * it while those stay the same, so that a new round does not make it read every sweep.
 */
export type FromSweeps = <Result>(name: string, compute: () => Result) => Result;

export const computeAfresh: FromSweeps = (_name, compute) => compute();
