import type { Renamed } from "../../contract/standings.js";
import type { CodedChange } from "../codes/change-codes.js";
import type { PublicContestant } from "../facts/contestant.js";
import { playersOf } from "../facts/round.js";
import type { PublicSweep } from "../facts/sweep.js";
import type { PublicRecord } from "../public-record.js";
import { formerContestants } from "./contestants.js";

export function namesInSweeps(sweeps: readonly PublicSweep[], agent: string): string[] {
  return [...new Set(sweeps.flatMap(({ runs }) => runs.find((run) => run.agent === agent)?.name ?? []))];
}

/** The caller gives the names in sweeps, so that the site can remember them and need not read every sweep. */
export function formerNamesOf(
  { rounds, changelog }: PublicRecord,
  { key, name }: PublicContestant,
  sweepNames: readonly string[],
): string[] {
  const names = new Set(sweepNames);
  for (const round of rounds) for (const player of playersOf(round)) if (player.agent === key) names.add(player.name);
  for (const change of changelog as (CodedChange | { code: null })[])
    if (change.code === "contestant_changed" && change.params.from?.key === key) names.add(change.params.from.name);
  names.delete(name);
  return [...names];
}

export function renamedIn(record: PublicRecord): Renamed[] {
  return [...record.roster, ...formerContestants(record)].flatMap((contestant) => {
    const formerNames = formerNamesOf(record, contestant, namesInSweeps(record.sweeps, contestant.key));
    return formerNames.length > 0 ? { agent: contestant.key, name: contestant.name, formerNames } : [];
  });
}
