import type { RosterEntry } from "../../contract/contestant.js";
import type { Snapshot } from "../snapshot.js";

export type Rosters = Pick<Snapshot, "roster" | "everyContestant">;

export function formerContestants({ roster, everyContestant }: Rosters): RosterEntry[] {
  const current = new Set(roster.map((contestant) => contestant.key));
  return everyContestant.filter((contestant) => !current.has(contestant.key));
}

/** Today's roster, then those who have left. This order breaks every tie. */
export function allContestants(rosters: Rosters): RosterEntry[] {
  return [...rosters.roster, ...formerContestants(rosters)];
}

/** Who gets a line in a table: today's roster, and anyone who left with a record. A duel's keys never do. */
export function contestantsWith(rosters: Rosters, records: ReadonlyMap<string, unknown>): RosterEntry[] {
  return [...rosters.roster, ...formerContestants(rosters).filter((contestant) => records.has(contestant.key))];
}
