import type { RosterEntry } from "../../contract/contestant.js";
import type { Snapshot } from "./snapshot.js";

export type Rosters = Pick<Snapshot, "roster" | "everyContestant">;

export function formerContestants({ roster, everyContestant }: Rosters): RosterEntry[] {
  const current = new Set(roster.map((contestant) => contestant.key));
  return everyContestant.filter((contestant) => !current.has(contestant.key));
}

/** Who gets a line in a table, in the order that breaks ties: today's roster, then anyone who left with a record. */
export function contestantsWith(rosters: Rosters, records: ReadonlyMap<string, unknown>): RosterEntry[] {
  return [...rosters.roster, ...formerContestants(rosters).filter((contestant) => records.has(contestant.key))];
}
