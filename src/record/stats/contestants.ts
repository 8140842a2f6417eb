import type { PublicContestant } from "../facts/contestant.js";

export interface Rosters {
  roster: PublicContestant[];
  everyContestant: PublicContestant[];
}

export function formerContestants({ roster, everyContestant }: Rosters): PublicContestant[] {
  const current = new Set(roster.map((contestant) => contestant.key));
  return everyContestant.filter((contestant) => !current.has(contestant.key));
}

/** The contestants of a table, in tie-break order: today's roster, then former ones that have a key in `records`. */
export function contestantsWith(rosters: Rosters, records: { has(key: string): boolean }): PublicContestant[] {
  return [...rosters.roster, ...formerContestants(rosters).filter((contestant) => records.has(contestant.key))];
}
