import { isDeepStrictEqual } from "node:util";
import type { CodedChange } from "../codes/change-codes.js";
import { listedContestant, type PublicContestant } from "../facts/contestant.js";
import { currentFormat } from "../formats.js";

/** The changelog's entries for everything in which two rosters differ. The order counts, since it breaks ties. */
export function rosterChanges(before: PublicContestant[], after: PublicContestant[]): CodedChange[] {
  const [was, is] = [before, after].map(
    (roster) => new Map(roster.map((entry) => [entry.key, listedContestant.write(entry, currentFormat)])),
  );
  const [keysBefore, keysAfter] = [before.map(({ key }) => key), after.map(({ key }) => key)];
  const changes = [...new Set([...keysBefore, ...keysAfter])].flatMap((agent): CodedChange[] => {
    const [from, to] = [was?.get(agent) ?? null, is?.get(agent) ?? null];
    return isDeepStrictEqual(from, to) ? [] : [{ code: "contestant_changed", params: { agent, from, to } }];
  });
  const isReordered = !isDeepStrictEqual(
    keysBefore.filter((key) => is?.has(key)),
    keysAfter.filter((key) => was?.has(key)),
  );
  return isReordered ? [...changes, { code: "roster_reordered", params: { agents: keysAfter } }] : changes;
}
