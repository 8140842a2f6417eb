// The standings and the forecasts, for a spreadsheet. Forecasts have a file to a year, which bounds its size.

import { isDuelKey } from "../contract/records.js";
import { toProbabilities } from "../contract/units.js";
import { toCsv } from "../record/encoding/csv.js";
import type { SealedContent } from "../record/schemas/sealed.js";
import type { Standing } from "./figures/standings.js";
import { forecastsCsvPath, sitePaths } from "./paths.js";
import { type Publication, type SweepDay, valueAt } from "./publication.js";
import type { SiteFile } from "./site-file.js";

const standingColumns: Record<string, (standing: Standing) => unknown> = {
  agent: ({ contestant }) => contestant.key,
  name: ({ contestant }) => contestant.name,
  model: ({ contestant }) => contestant.model_id,
  retired: ({ contestant }) => contestant.isRetired,
  rank: ({ accuracy }) => accuracy?.rank,
  best_rank: ({ accuracy }) => accuracy?.rank_range?.[0],
  worst_rank: ({ accuracy }) => accuracy?.rank_range?.[1],
  rank_score: ({ accuracy }) => accuracy?.rank_score,
  n: ({ accuracy }) => accuracy?.n,
  coverage: ({ accuracy }) => accuracy?.coverage,
  brier: ({ accuracy }) => accuracy?.brier,
  mean_diff: ({ accuracy }) => accuracy?.vs_crowd?.mean_diff,
  ci_low: ({ accuracy }) => accuracy?.vs_crowd?.ci[0],
  ci_high: ({ accuracy }) => accuracy?.vs_crowd?.ci[1],
  verdict: ({ accuracy }) => accuracy?.vs_crowd?.verdict,
  confirmed: ({ accuracy }) => accuracy?.vs_crowd?.confirmed,
  sweep_cost_usd: ({ usage }) => usage?.sweep_cost_usd,
};

const forecastColumns =
  "date agent model market_id question category outcome probability crowd_probability state payout brier crowd_brier counts rehearsal".split(
    " ",
  );

export function* csvFiles(publication: Publication, standings: Standing[]): Generator<SiteFile> {
  const { rehearsal } = publication.masthead;
  const rows = standings.map((standing) => [
    ...Object.values(standingColumns).map((cell) => cell(standing)),
    rehearsal,
  ]);
  yield csvFile(sitePaths.standingsCsv, [...Object.keys(standingColumns), "rehearsal"], rows, () => rows);
  for (const year of forecastYearsOf(publication)) {
    const days = publication.days.filter(({ seal }) => seal.date.startsWith(year));
    yield csvFile(forecastsCsvPath(year), forecastColumns, days, () =>
      days.flatMap((day) => forecastRowsOf(day, publication.sealedOn(day.seal.date))),
    );
  }
}

export function forecastYearsOf({ days }: Publication): string[] {
  return [...new Set(days.map(({ seal }) => seal.date.slice(0, 4)))];
}

/** The signature is the first columns, which never change, so that a later release may add others. */
function csvFile(path: string, columns: string[], inputs: unknown, rows: () => unknown[][]): SiteFile {
  return { path, inputs, signature: columns.slice(0, 6).join(","), text: () => toCsv([columns, ...rows()]) };
}

/** One row for each outcome of each forecast. */
function forecastRowsOf({ seal, results }: SweepDay, sealed: SealedContent): unknown[][] {
  const listings = new Map(
    sealed.markets.map((market) => [market.id, { ...market, crowd: toProbabilities(market.prices_at_sweep) }]),
  );
  const endings = new Map(results.markets.map((market) => [market.market_id, market]));
  return sealed.forecasts.flatMap(({ agent, model, market_id, probabilities }) => {
    const [listed, ending] = [listings.get(market_id), endings.get(market_id)];
    if (!listed || !ending) return [];
    const counts = ending.scored && results.exclusion === null && !isDuelKey(agent);
    return listed.outcomes.map((outcome, index) => [
      ...[seal.date, agent, model, market_id, listed.question, ending.category, outcome],
      ...[valueAt(probabilities, outcome), listed.crowd[index], ending.state, ending.payouts?.[index]],
      ...[valueAt(ending.brier, agent), ending.crowd_brier, counts, results.rehearsal],
    ]);
  });
}
