import type { RosterEntry } from "../../contract/contestant.js";

/** A contestant as an export lists it. Its CLI may be one that this release does not know. */
export type ListedContestant = Omit<RosterEntry, "cli"> & { cli: string };

export interface Rosters {
  roster: ListedContestant[];
  everyContestant: ListedContestant[];
}

export function formerContestants({ roster, everyContestant }: Rosters): ListedContestant[] {
  const current = new Set(roster.map((contestant) => contestant.key));
  return everyContestant.filter((contestant) => !current.has(contestant.key));
}

/** The contestants of a table, in tie-break order: today's roster, then former ones that have a key in `records`. */
export function contestantsWith(rosters: Rosters, records: ReadonlyMap<string, unknown>): ListedContestant[] {
  return [...rosters.roster, ...formerContestants(rosters).filter((contestant) => records.has(contestant.key))];
}
