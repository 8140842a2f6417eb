import type { Round } from "../../contract/records.js";
import type { Spending } from "../../contract/standings.js";
import type { Publisher } from "../config/config.js";
import { seasonAt } from "../rules/seasons.js";
import type { Snapshot } from "../stats/snapshot.js";
import { spendingOf } from "../stats/spending.js";
import { isSealed, type SealedSweep } from "../stats/what-counts.js";

/** What the site's documents are a function of. The export takes it from the store, and `verify` from an export. */
export interface PublicRecord extends Omit<Snapshot, "sweeps" | "selfCheckTurns" | "sealedText" | "transcript"> {
  sweeps: SealedSweep[];
  /** The start date of the current season, or null in pre-season. */
  season: string | null;
  spending: Spending[];
  publisher: Publisher;
}

export function publicRecordOf(snapshot: Snapshot, publisher: Publisher): PublicRecord {
  return {
    ...snapshot,
    sweeps: snapshot.sweeps.filter(isSealed),
    season: seasonAt(snapshot.ruleBook.seasons, snapshot.takenAtMs),
    spending: spendingOf(snapshot),
    publisher,
  };
}

/** What the agents did is private while a round runs, and for good if it is void. */
export function isDisclosed(round: Round): boolean {
  return round.state === "awaiting_resolution" || round.state === "resolved";
}
