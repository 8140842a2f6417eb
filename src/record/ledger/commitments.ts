// Hashes by which a short line commits to facts that the export gives in full elsewhere.

import type { RunInSweep } from "../documents/sweeps.js";
import { missesOf, runsIn, sweepRunMembers } from "../documents/sweeps.js";
import { toAsciiJson } from "../encoding/ascii-json.js";
import type { Members } from "../encoding/encoder.js";
import { list, of } from "../encoding/encoder.js";
import { sha256Of } from "../encoding/sha256.js";
import { text } from "../encoding/values.js";
import { betFacts, noBet } from "../facts/bet.js";
import type { PublicEntry } from "../facts/run.js";
import { entryFacts, playerFacts } from "../facts/run.js";
import type { SweepPlay } from "../facts/sweep.js";
import { viewOf } from "../facts/table.js";
import { currentFormat } from "../formats.js";
import { committedKeys, lastFormatWithFixedHashes } from "../legacy/released-keys.js";

/** What an agent did in a round. */
export const committedFactsOf = commitmentOf<PublicEntry>(committedKeys.entry, {
  ...viewOf({ ...playerFacts, ...entryFacts }, "entry").members,
  ...viewOf(betFacts, "commitment").whereKnown(({ bet }: PublicEntry) => bet ?? noBet),
});

const committedDetailsOf = commitmentOf<RunInSweep>(committedKeys.sweepRun, {
  ...sweepRunMembers,
  missed: of(list(text), (part) => missesOf(part).map(({ reason }) => reason)),
});

/** The salt keeps anyone from guessing the picks of a void round from their hash. */
export function entriesSha256Of(entries: PublicEntry[], salt: string): string {
  return sha256Of(salt + toAsciiJson(entries.map(committedFactsOf)));
}

/** Covers what a results file says of a sweep beyond its sealed file and its results. */
export function sweepDetailsSha256Of(sweep: SweepPlay): string {
  const categories = sweep.markets.map(({ market }) => market.category);
  return sha256Of(toAsciiJson({ categories, runs: runsIn(sweep).map(committedDetailsOf) }));
}

/** A later fact is left out where it is null, as it is in all older play, so that the hashes of that play still hold. */
function commitmentOf<Source>(keys: string[], members: Members<Source>): (source: Source) => object {
  const later = Object.keys(members).filter((key) => (members[key]?.since ?? 1) > lastFormatWithFixedHashes);
  const committed = [...keys, ...later];
  return (source) =>
    Object.fromEntries(
      committed
        .map((key) => [key, members[key]?.write(source, currentFormat)] as const)
        .filter(([key, json]) => json !== null || !later.includes(key)),
    );
}
