import type { Duel, Sweep, SweptMarket } from "../../contract/records.js";
import { formatCount, formatUtc } from "../../text/format.js";
import { heads } from "../../text/heads.js";
import { phrases } from "../../text/phrases.js";
import { failureWords } from "../../text/runs.js";
import { preSeasonWord } from "../../text/status.js";
import {
  answeredWords,
  crowdAnswer,
  cutShortWords,
  duelSweepWords,
  firstProbabilityWords,
  resolvedCountWords,
  shortSealWords,
  sweepRunName,
  sweepStateWords,
  sweptMarketWords,
  voidedPartsWords,
} from "../../text/sweeps.js";
import { facts, paragraphs } from "./layout.js";
import { describeRun } from "./runs.js";
import { type Column, table } from "./table.js";

export function describeSweeps(sweeps: Sweep[]): string {
  if (sweeps.length === 0) return "There are no sweeps to show.";
  return table(sweeps, [
    { head: heads.date, cell: ({ date }) => date },
    { head: "Markets", cell: ({ markets }) => markets.length, right: true },
    { head: heads.resolved, cell: resolvedCountWords, right: true },
    { head: heads.seal, cell: shortSealWords },
    { head: heads.state, cell: describeState },
    {
      head: "Forecasts",
      cell: (sweep) => phrases(...sweep.runs.map((run) => `${sweepRunName(run)} ${answeredWords(run, sweep)}`)),
    },
  ]);
}

export function describeSweep(sweep: Sweep): string {
  const heading = facts([
    [
      `Sweep ${sweep.date}`,
      phrases(formatCount(sweep.markets.length, "market"), describeState(sweep), sweep.void?.reason),
    ],
    ["Started", formatUtc(sweep.startedAtMs)],
    [heads.sha256, sweep.seal?.sha256],
    ...sweep.runs.map((run): [string, string] => [
      sweepRunName(run),
      phrases(
        `forecasts: ${answeredWords(run, sweep)}`,
        cutShortWords(run),
        run.failure && failureWords(run.failure),
        describeRun(run),
      ),
    ]),
  ]);
  return paragraphs(heading, describeForecasts(sweep));
}

export function describeDuels(duels: Duel[]): string {
  if (duels.length === 0) return "There are no duels.";
  return table(duels, [
    { head: "Duel", cell: ({ id }) => id, right: true },
    { head: heads.agent, cell: ({ name }) => name },
    { head: heads.newModel, cell: ({ newModel }) => newModel },
    { head: heads.oldModel, cell: ({ oldModel }) => oldModel },
    { head: heads.sweep, cell: duelSweepWords },
  ]);
}

/** Everyone's probability for each market's first outcome. */
function describeForecasts({ markets, runs }: Sweep): string {
  const forecastColumns = runs.map(
    (run): Column<SweptMarket> => ({
      head: sweepRunName(run),
      cell: (swept) => firstProbabilityWords(run.answers[markets.indexOf(swept)]),
      right: true,
    }),
  );
  return table(markets, [
    { head: heads.marketId, cell: ({ market }) => market.id },
    { head: heads.question, cell: ({ market }) => market.question, maxWidth: 44 },
    { head: heads.chanceOf, cell: ({ market }) => market.outcomes[0] ?? "", maxWidth: 16 },
    { head: heads.crowd, cell: ({ market }) => firstProbabilityWords(crowdAnswer(market)), right: true },
    ...forecastColumns,
    { head: heads.state, cell: sweptMarketWords, maxWidth: 30 },
  ]);
}

function describeState(sweep: Sweep): string {
  return phrases(sweepStateWords(sweep) + (sweep.season === null ? `, ${preSeasonWord}` : ""), voidedPartsWords(sweep));
}
