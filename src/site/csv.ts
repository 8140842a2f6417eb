// The standings and the forecasts, for a spreadsheet. Forecasts have a file to a year, which bounds its size.

import { isDuelKey } from "../contract/records.js";
import { fromMicros, toProbabilities } from "../contract/units.js";
import { forecastsOf } from "../record/documents/sealed-file.js";
import type { MarketInSweep } from "../record/documents/sweeps.js";
import { marketsIn } from "../record/documents/sweeps.js";
import { toCsv } from "../record/encoding/csv.js";
import type { PublicSweep } from "../record/facts/sweep.js";
import type { PublicRecord } from "../record/public-record.js";
import type { Standing } from "./data/standings.js";
import { forecastsCsvPath, sitePaths } from "./paths.js";
import type { SiteData } from "./site-data.js";
import type { SiteFile } from "./site-file.js";

const standingColumns: Record<string, (standing: Standing) => unknown> = {
  agent: ({ contestant }) => contestant.key,
  name: ({ contestant }) => contestant.name,
  model: ({ latestModel }) => latestModel,
  retired: ({ contestant }) => contestant.isRetired,
  rank: ({ accuracy }) => accuracy?.rank,
  best_rank: ({ accuracy }) => accuracy?.rankRange?.[0],
  worst_rank: ({ accuracy }) => accuracy?.rankRange?.[1],
  rank_score: ({ accuracy }) => accuracy?.rankScore,
  n: ({ accuracy }) => accuracy?.n,
  coverage: ({ accuracy }) => accuracy?.coverage,
  brier: ({ accuracy }) => accuracy?.brier,
  mean_diff: ({ accuracy }) => accuracy?.vsCrowd?.meanDiff,
  ci_low: ({ accuracy }) => accuracy?.vsCrowd?.ci[0],
  ci_high: ({ accuracy }) => accuracy?.vsCrowd?.ci[1],
  verdict: ({ accuracy }) => accuracy?.vsCrowd?.verdict,
  confirmed: ({ accuracy }) => accuracy?.vsCrowd?.confirmed,
  sweep_cost_usd: ({ usage }) => usage?.sweepCostUsd,
};

/** These follow `rehearsal`, so that every column keeps its place. */
const laterStandingColumns: typeof standingColumns = {
  sweep_cost_is_lower_bound: ({ usage }) => usage?.isSweepCostLowerBound,
  answered: ({ accuracy }) => accuracy?.answered,
  models: ({ accuracy }) => accuracy?.models.map(({ model, n }) => `${model} (${n})`).join(", "),
};

const forecastColumns =
  "date agent model market_id question category outcome probability crowd_probability state payout brier crowd_brier counts rehearsal".split(
    " ",
  );

export function* csvFiles(site: SiteData, standings: Standing[]): Generator<SiteFile> {
  const { rehearsal } = site.masthead;
  const columns: typeof standingColumns = { ...standingColumns, rehearsal: () => rehearsal, ...laterStandingColumns };
  const rows = standings.map((standing) => Object.values(columns).map((cell) => cell(standing)));
  yield csvFile(sitePaths.standingsCsv, Object.keys(columns), rows, () => rows);
  for (const year of forecastYearsOf(site)) {
    const isInYear = ({ date }: { date: string }): boolean => date.startsWith(year);
    yield csvFile(forecastsCsvPath(year), forecastColumns, [rehearsal, site.sweeps.filter(isInYear)], () =>
      site.record.sweeps.filter(isInYear).flatMap((sweep) => forecastRowsOf(sweep, site.record)),
    );
  }
}

export function forecastYearsOf({ sweeps }: SiteData): string[] {
  return [...new Set(sweeps.map(({ date }) => date.slice(0, 4)))];
}

/** The signature is the first columns, which never change, so that a later release may add others. */
function csvFile(path: string, columns: string[], inputs: unknown, rows: () => unknown[][]): SiteFile {
  return { path, inputs, signature: columns.slice(0, 6).join(","), text: () => toCsv([columns, ...rows()]) };
}

/** One row for each outcome of each forecast. */
function forecastRowsOf(sweep: PublicSweep, { duels, rehearsal }: PublicRecord): unknown[][] {
  const endings = new Map(marketsIn(sweep).map((ending) => [ending.swept.market, ending]));
  const ownDuels = duels.filter(({ date }) => date === sweep.date);
  return forecastsOf({ sweep, duels: ownDuels }).flatMap(({ run, market, probabilities }) => {
    const { swept, crowdBrier, briers } = endings.get(market) as MarketInSweep;
    const crowd = toProbabilities(market.prices);
    const payouts = swept.status.result?.payoutsMicros.map(fromMicros);
    const counts = crowdBrier !== null && sweep.season !== null && !isDuelKey(run.agent);
    return market.outcomes.map((outcome, index) => [
      ...[sweep.date, run.agent, run.reportedModel, market.id, market.question, market.category, outcome],
      ...[probabilities[index], crowd[index], swept.status.state, payouts?.[index]],
      ...[briers.get(run.agent), crowdBrier, counts, rehearsal],
    ]);
  });
}
