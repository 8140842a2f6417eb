// The figures of the forecast table, and which of them each face shows.

import {
  type CrowdComparison,
  type ForecastStanding,
  type Interval,
  noEstimates,
  type Pair,
  type Standings,
} from "../../contract/standings.js";
import { distanceWords, type EarlySigns, earlySignWords, waitHead, waitWords } from "../../text/early-signs.js";
import { formatBrier, formatGrouped, formatPercent } from "../../text/format.js";
import { heads } from "../../text/heads.js";
import { message } from "../../text/message.js";
import {
  formatDifference,
  formatInterval,
  formatPValue,
  formatRank,
  formatRankRange,
  formatRankScore,
  verdictWords,
} from "../../text/standings.js";
import { described, list, nullable, since } from "../encoding/encoder.js";
import {
  anyNumber,
  count,
  flag,
  interval,
  oneOf,
  pairOfValues,
  ratio,
  rounded,
  text,
  textOrNull,
} from "../encoding/values.js";
import type { FactsOf } from "../facts/table.js";
import { fact, viewOf } from "../facts/table.js";
import { releasedKeys } from "../legacy/released-keys.js";
import type { MeanBrier } from "../stats/forecast-table.js";
import { columnsOf, figure, siteFigure, type TableColumn } from "./figure.js";

/** An interval that is written by `formatEnd`, and sorted by its lower end. */
const intervalLook = (formatEnd: (end: number) => string) =>
  ({
    text: (ends: Interval | null) => formatInterval(ends, formatEnd),
    sortBy: (ends: Interval | null) => ends?.[0] ?? null,
    isText: true,
  }) as const;

export const verdict = oneOf(["better", "worse", "inconclusive"]);

const strict = fact(
  "strict",
  since(
    3,
    described(
      viewOf({ meanDiff: fact("mean_diff", ratio), interval: fact("interval", nullable(interval)) }),
      "With the operator's voids and excuses undone, and the crowd at prices_at_end",
    ),
    { meanDiff: 0, interval: null },
  ),
);

const waitFacts = {
  sweepsToVerdict: fact(
    "sweeps_to_verdict",
    since(
      3,
      described(nullable(count), "Further sweeps to a confirmed verdict, at this rate; 0 if it is confirmed"),
      null,
    ),
  ),
  noEstimate: fact(
    "no_estimate",
    since(3, described(nullable(oneOf(noEstimates)), "Why sweeps_to_verdict is null"), null),
  ),
};

/** The distance and the gap to the close can vanish at four decimals. */
const fineRatio = rounded(6);

const closeComparison = viewOf({
  n: fact("n", count),
  meanDiff: fact("mean_diff", described(fineRatio, "Negative means that the market moved towards the agent")),
  ci: fact("ci", pairOfValues(fineRatio, fineRatio)),
});

export const comparisonFigures = {
  meanDiff: figure("mean_diff", ratio, {
    head: "vs crowd",
    text: formatDifference,
  }),
  ci: figure("ci", interval, {
    head: "vs crowd 95% CI",
    ...intervalLook(formatDifference),
  }),
  signTestP: figure("sign_test_p", ratio, { head: "Sign test", text: formatPValue }),
  verdict: figure("verdict", verdict, {
    head: heads.verdict,
    text: (_, row: CrowdComparison) => verdictWords(row),
    isText: true,
  }),
  confirmed: fact("confirmed", flag),
  events: fact("events", count),
  sequence: figure("confidence_sequence", nullable(interval), { head: "Thin line", ...intervalLook(formatDifference) }),
  strict,
  ...waitFacts,
};

/** The Crowd has these too. */
export const scoreFigures = {
  n: siteFigure("n", count, {
    head: heads.scored,
    text: String,
    onSite: { head: message("Scored"), text: (n, _, words) => words.figure(formatGrouped(n)) },
  }),
  brier: siteFigure("brier", nullable(ratio), {
    head: heads.brier,
    text: (brier) => formatBrier(brier),
    onSite: { head: message("Brier score"), text: (brier, _, words) => words.figure(formatBrier(brier, 4)) },
  }),
  ci: figure("ci", nullable(interval), { head: "Brier 95% CI", ...intervalLook(formatBrier) }),
};

/** An agent has these, and so has each model that it played with. */
export const accuracyFigures = {
  ...scoreFigures,
  offered: fact("offered", count),
  coverage: fact("coverage", nullable(ratio)),
  // An export of an older format has only the coverage.
  answered: siteFigure("answered", since(3, nullable(ratio), null), {
    head: heads.answered,
    text: (answered, { coverage }: { coverage: number | null }) => formatPercent(answered ?? coverage),
    onSite: {
      head: message("Answered"),
      text: (answered, { coverage }, words) => words.figure(formatPercent(answered ?? coverage)),
    },
  }),
  vsCrowd: fact("vs_crowd", nullable(viewOf(comparisonFigures))),
  lostToInfrastructure: fact("lost_to_infrastructure", count),
};

const modelRow = viewOf({ model: fact("model", text), ...accuracyFigures }).inOrder([
  "model",
  ...releasedKeys.forecastRow,
]);

const calibrationBin = viewOf({
  low: fact("low", anyNumber),
  high: fact("high", anyNumber),
  n: fact("n", count),
  meanForecast: fact("mean_forecast", nullable(ratio)),
  observed: fact("observed", nullable(ratio)),
});

export const forecastFigures = {
  agent: fact("agent", text),
  name: fact("name", text),
  ...accuracyFigures,
  rank: siteFigure("rank", nullable(count), {
    head: heads.rank,
    text: formatRank,
    onSite: { head: message("Rank"), text: (rank) => formatRank(rank) },
  }),
  byModel: fact("by_model", list(modelRow)),
  models: fact("models", since(3, list(viewOf({ model: fact("model", text), n: fact("n", count) })), [])),
  calibration: fact("calibration", list(calibrationBin)),
  // The 0 of an agent that never forecast would mislead.
  rankScore: siteFigure("rank_score", since(2, nullable(ratio), null), {
    head: heads.rankScore,
    text: (rankScore, { n }: MeanBrier) => formatRankScore(n === 0 ? null : rankScore),
    sortBy: (rankScore, { n }) => (n === 0 ? null : rankScore),
    onSite: {
      head: message("Gap for the rank"),
      text: (rankScore, { n }, words) => words.figure(formatRankScore(n === 0 ? null : rankScore)),
    },
  }),
  rankRange: figure("rank_range", since(2, nullable(pairOfValues(count, count)), null), {
    head: "Range",
    text: formatRankRange,
    sortBy: (range) => range && range[0] + range[1],
    isText: true,
  }),
  distanceFromCrowd: figure("distance_from_crowd", since(3, nullable(fineRatio), null), {
    head: "Distance from crowd",
    text: distanceWords,
    isText: true,
  }),
  vsClose: figure("vs_close", since(3, nullable(closeComparison), null), {
    head: "Early sign",
    text: (_, row: EarlySigns) => earlySignWords(row),
    sortBy: (vsClose) => vsClose?.meanDiff ?? null,
    isText: true,
  }),
};

export type ForecastFigures = FactsOf<typeof forecastFigures>;

/** A row of the forecast table: an agent's, a model's or the Crowd's. */
export type ForecastLine = Partial<ForecastFigures> & { name: string };

export const forecastColumn = columnsOf(forecastFigures, (row: ForecastLine) => row);
export const vsCrowdColumn = columnsOf(comparisonFigures, (row: ForecastLine) => row.vsCrowd);

const { rankRange, rankScore, brier, answered, n, ci, distanceFromCrowd, vsClose } = forecastColumn;
const { meanDiff, ci: differenceCi } = vsCrowdColumn;

/** What each face shows after an agent's name and rank. The command and the console end with the verdict. */
export const shownForecastColumns = {
  command: [rankRange, brier, answered, n, meanDiff],
  console: [rankRange, brier, answered],
  /** The console leaves these out from the right, as its window narrows. */
  wideConsole: [n, meanDiff, rankScore, differenceCi, ci],
  site: [brier, answered],
};

/** Skipped markets have set the agent's rank score apart from its gap. Otherwise a table need not show both. */
export function hasOwnRankScore(row: ForecastStanding): boolean {
  return row.n > 0 && rankScore.text(row) !== meanDiff.text(row);
}

/** The table of early signs, after an agent's name. */
export function earlySignColumns(standings: Standings): TableColumn<ForecastStanding>[] {
  const wait: TableColumn<ForecastStanding> = {
    head: waitHead,
    isText: true,
    text: ({ agent, vsCrowd }) => (vsCrowd ? waitWords(vsCrowd, [agent], standings) : ""),
    sortBy: ({ vsCrowd }) => vsCrowd?.sweepsToVerdict ?? null,
  };
  return [distanceFromCrowd, wait, vsClose];
}

export const pairFigures = {
  a: fact("a", text),
  b: fact("b", text),
  n: fact("n", count),
  events: fact("events", count),
  sweeps: fact("sweeps", count),
  meanDiff: figure("mean_diff", described(ratio, "The mean over events of a's Brier score minus b's"), {
    head: "Difference",
    text: formatDifference,
  }),
  interval: figure("interval", nullable(interval), { head: "Interval", ...intervalLook(formatDifference) }),
  winner: fact("winner", textOrNull),
  strict,
  ...waitFacts,
};

export const pairColumn = columnsOf(pairFigures, (pair: Pair) => pair);
