// The standings and the forecasts, for a spreadsheet. Forecasts have files by the year, which bounds their size.

import { type Duel, isDuelKey } from "../contract/records.js";
import { fromMicros, toProbabilities } from "../contract/units.js";
import { forecastsOf } from "../record/documents/sealed-file.js";
import type { MarketInSweep } from "../record/documents/sweeps.js";
import { marketsIn } from "../record/documents/sweeps.js";
import { toCsv } from "../record/encoding/csv.js";
import { fingerprintOf } from "../record/encoding/sha256.js";
import type { PublicSweep, PublicSweptMarket } from "../record/facts/sweep.js";
import type { PublicRecord } from "../record/public-record.js";
import type { Standing } from "./data/standings.js";
import { forecastsCsvPath, scoresCsvPath, sitePaths } from "./paths.js";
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
  "date agent model market_id question category outcome probability crowd_probability state payout brier crowd_brier counts rehearsal voided".split(
    " ",
  );

const scoreColumns =
  "date agent model market_id question category state winner winner_probability crowd_winner_probability brier crowd_brier counts rehearsal voided".split(
    " ",
  );

/** Without it Excel reads a file in the system's own code page. A released file cannot gain it: scripts would lose the first column's name. */
const byteOrderMark = "\ufeff";

export function* csvFiles(site: SiteData, standings: Standing[]): Generator<SiteFile> {
  const { rehearsal } = site.masthead;
  const columns: typeof standingColumns = { ...standingColumns, rehearsal: () => rehearsal, ...laterStandingColumns };
  const rows = standings.map((standing) => Object.values(columns).map((cell) => cell(standing)));
  yield csvFile(sitePaths.standingsCsv, Object.keys(columns), rows, () => rows);
  for (const year of forecastYearsOf(site)) {
    const isInYear = ({ date }: { date: string }): boolean => date.startsWith(year);
    const inputs = fingerprintOf([rehearsal, site.sweeps.filter(isInYear)]);
    const rowsBy = (rowsOf: typeof scoreRowsOf) => (): unknown[][] =>
      site.record.sweeps.filter(isInYear).flatMap((sweep) => rowsOf(sweep, site.record));
    yield csvFile(forecastsCsvPath(year), forecastColumns, inputs, rowsBy(outcomeRowsOf));
    yield csvFile(scoresCsvPath(year), scoreColumns, inputs, rowsBy(scoreRowsOf), byteOrderMark);
  }
}

export function forecastYearsOf({ sweeps }: SiteData): string[] {
  return [...new Set(sweeps.map(({ date }) => date.slice(0, 4)))];
}

/** The signature is the first columns, which never change, so that a later release may add others. */
function csvFile(path: string, columns: string[], inputs: unknown, rows: () => unknown[][], mark = ""): SiteFile {
  return {
    path,
    inputs,
    signature: mark + columns.slice(0, 6).join(","),
    content: () => mark + toCsv([columns, ...rows()]),
  };
}

/** One row for each outcome of each forecast. */
function outcomeRowsOf(sweep: PublicSweep, { duels, rehearsal }: PublicRecord): unknown[][] {
  const ownDuels = duels.filter(({ date }) => date === sweep.date);
  return forecastCellsOf(sweep, ownDuels).flatMap(
    ({ swept: { market, status }, probabilities, subject, scores, isVoided }) => {
      const crowd = toProbabilities(market.prices);
      const payouts = status.result?.payoutsMicros.map(fromMicros);
      return market.outcomes.map((outcome, index) => [
        ...[...subject, outcome, probabilities[index], crowd[index], status.state, payouts?.[index]],
        ...[...scores, rehearsal, isVoided],
      ]);
    },
  );
}

/** One row for each forecast. A duel's new side is left out, since it repeats the contestant's own. */
function scoreRowsOf(sweep: PublicSweep, { rehearsal }: PublicRecord): unknown[][] {
  return forecastCellsOf(sweep, []).map(({ swept: { market, status }, probabilities, subject, scores, isVoided }) => {
    const winner = status.result?.winner ?? null;
    const index = winner === null ? -1 : market.outcomes.indexOf(winner);
    const chances = [probabilities[index], toProbabilities(market.prices)[index]];
    return [...subject, status.state, winner, ...chances, ...scores, rehearsal, isVoided];
  });
}

interface ForecastCells {
  swept: PublicSweptMarket;
  probabilities: number[];
  /** From `date` to `category`. */
  subject: unknown[];
  /** From `brier` to `counts`. */
  scores: unknown[];
  /** By the operator. A market that the exchange cancelled says so in its state. */
  isVoided: boolean;
}

function forecastCellsOf(sweep: PublicSweep, duels: Duel[]): ForecastCells[] {
  const endings = new Map(marketsIn(sweep).map((ending) => [ending.swept.market, ending]));
  return forecastsOf({ sweep, duels }).map(({ run, market, probabilities }) => {
    const { swept, crowdBrier, briers } = endings.get(market) as MarketInSweep;
    const model = run.reportedModel || run.requestedModel;
    const counts = crowdBrier !== null && sweep.season !== null && !isDuelKey(run.agent);
    return {
      swept,
      probabilities,
      subject: [sweep.date, run.agent, model, market.id, market.question, market.category],
      scores: [briers.get(run.agent), crowdBrier, counts],
      isVoided: Boolean(sweep.void ?? swept.void),
    };
  });
}
