// The parts that metrics.json and leaderboard.json share.

import { crowdName } from "../../contract/standings.js";
import { described, list, nullable, of, since } from "../encoding/encoder.js";
import { object } from "../encoding/object.js";
import { count, oneOf, ratio, text, textOrNull } from "../encoding/values.js";
import type { FactsOf } from "../facts/table.js";
import { fact, viewOf } from "../facts/table.js";
import { bettingFigures, crowdBettingFigures } from "../figures/betting.js";
import { forecastFigures, pairFigures, scoreFigures, verdict } from "../figures/forecasts.js";
import { releasedKeys } from "../legacy/released-keys.js";
import { sumOf } from "../stats/aggregate.js";
import type { Summary } from "../stats/summary.js";
import { recentSweeps } from "../stats/summary.js";
import { sealList } from "./sweeps.js";

const significanceLevel = 0.05;

export const forecastRows = list(viewOf(forecastFigures).inOrder(releasedKeys.forecastRow));
export const pairRows = since(2, list(viewOf(pairFigures)), []);
export const bettingRows = list(viewOf(bettingFigures).inOrder(releasedKeys.bettingRow));
export const crowdRecord = viewOf(crowdBettingFigures).inOrder(releasedKeys.crowdRecord);

const crowdScore = viewOf({ name: fact("name", text), ...scoreFigures });

export const operatorVoids = since(
  3,
  viewOf({ sweeps: fact("sweeps", count), markets: fact("markets", count), excuses: fact("excuses", count) }),
  { sweeps: 0, markets: 0, excuses: 0 },
);

export const forecastBlock = object<Summary>()({
  agents: of(forecastRows, ({ forecasts }) => forecasts.rows),
  crowd: of(crowdScore, ({ forecasts }) => ({ name: crowdName, ...forecasts.crowd })),
  markets_resolved: of(count, ({ forecasts }) => forecasts.crowd.n),
  markets_open: of(count, ({ forecasts }) => forecasts.marketsOpen),
  sweeps: of(count, ({ forecasts }) => forecasts.sweeps),
  metric: of(text, ({ record }) => record.arithmetic.metricDescription),
  markets_unscored: of(count, ({ forecasts }) => forecasts.marketsUnscored),
  pairs: of(pairRows, ({ forecasts }) => forecasts.pairs),
  operator_voids: of(operatorVoids, ({ forecasts }) => forecasts.operatorVoids),
});

export const seasonMonth = of(
  described(textOrNull, "The YYYY-MM in which the current season began; null in pre-season"),
  ({ record }: Summary) => record.season?.slice(0, "YYYY-MM".length) ?? null,
);

export const recentSeals = of(sealList, ({ seals }: Summary) => seals.slice(-recentSweeps));

const signTestFacts = {
  agent: fact("agent", text),
  test: fact("test", oneOf(["forecast", "betting"])),
  p: fact("p", ratio),
  direction: fact("direction", nullable(verdict)),
};

export const significance = object<Summary>()({
  n: of(count, sampleSizeOf),
  n_rounds: of(count, ({ countedRounds }) => countedRounds.length),
  n_forecasts: of(count, ({ forecasts }) => sumOf(forecasts.rows, (row) => row.n)),
  significant: of(list(viewOf(signTestFacts)), significantTestsOf),
  label: of(text, (summary) => {
    const isSignificant = significantTestsOf(summary).length > 0;
    const finding = isSignificant ? `significant vs the Crowd (p<${significanceLevel})` : "not yet significant";
    return `n=${sampleSizeOf(summary)} · ${finding}`;
  }),
});

function sampleSizeOf({ countedRounds, forecasts }: Summary): number {
  return countedRounds.length + sumOf(forecasts.rows, (row) => row.n);
}

function significantTestsOf({ forecasts, betting }: Summary): FactsOf<typeof signTestFacts>[] {
  return [
    ...forecasts.rows.flatMap(({ agent, vsCrowd }) =>
      vsCrowd && vsCrowd.verdict !== "inconclusive"
        ? { agent, test: "forecast" as const, p: vsCrowd.signTestP, direction: vsCrowd.verdict }
        : [],
    ),
    ...betting.rows.map(({ agent, signTestP }) => ({ agent, test: "betting" as const, p: signTestP, direction: null })),
  ].filter(({ p }) => p < significanceLevel);
}
