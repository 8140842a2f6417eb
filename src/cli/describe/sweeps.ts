import type { Answer, Duel, Sweep, SweepRun, SweptMarket } from "../../contract/records.js";
import { toProbabilities } from "../../contract/units.js";
import { formatCount, formatDateTime, formatPercent, noFigure } from "../../text/format.js";
import { facts, paragraphs, phrases } from "./layout.js";
import { describeResolution } from "./rounds.js";
import { describeFailure, describeRun } from "./runs.js";
import { type Column, table } from "./table.js";

export function describeSweeps(sweeps: Sweep[]): string {
  if (sweeps.length === 0) return "There are no sweeps to show.";
  return table(sweeps, [
    { head: "Date", cell: ({ date }) => date },
    { head: "Markets", cell: ({ markets }) => markets.length, right: true },
    { head: "Resolved", cell: ({ markets }) => markets.filter(({ status }) => status.result).length, right: true },
    { head: "Seal", cell: ({ seal }) => seal?.sha256.slice(0, 12) ?? noFigure },
    { head: "State", cell: describeState },
    { head: "Forecasts", cell: ({ runs }) => phrases(...runs.map((run) => `${run.name} ${describeCount(run)}`)) },
  ]);
}

export function describeSweep(sweep: Sweep): string {
  const heading = facts([
    [`Sweep ${sweep.date}`, phrases(formatCount(sweep.markets.length, "market"), describeState(sweep))],
    ["Started", `${formatDateTime(sweep.startedAtMs)} UTC`],
    ["SHA-256", sweep.seal?.sha256],
    ...sweep.runs.map((run): [string, string] => [
      run.name,
      phrases(
        `forecasts: ${describeCount(run)}`,
        run.timedOut && "ran out of time",
        describeFailure(run),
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
    { head: "Agent", cell: ({ name }) => name },
    { head: "New model", cell: ({ newModel }) => newModel },
    { head: "Old model", cell: ({ oldModel }) => oldModel },
    { head: "Sweep", cell: ({ date }) => date ?? "the next" },
  ]);
}

/** Everyone's probability for each market's first outcome. */
function describeForecasts({ markets, runs }: Sweep): string {
  const forecastColumns = runs.map(
    ({ name, answers }): Column<SweptMarket> => ({
      head: name,
      cell: (swept) => describeAnswer(answers[markets.indexOf(swept)]),
      right: true,
    }),
  );
  return table(markets, [
    { head: "Question", cell: ({ market }) => market.question, maxWidth: 44 },
    { head: "Chance of", cell: ({ market }) => market.outcomes[0] ?? "", maxWidth: 16 },
    { head: "Crowd", cell: ({ market }) => formatPercent(toProbabilities(market.prices)[0] ?? null), right: true },
    ...forecastColumns,
    {
      head: "Result",
      cell: ({ status, resolvedBeforeSeal }) => (resolvedBeforeSeal ? "unscored" : describeResolution(status)),
      maxWidth: 30,
    },
  ]);
}

function describeAnswer(answer: Answer | undefined): string {
  if (!answer) return noFigure;
  return "missed" in answer ? "missed" : formatPercent(answer.probabilities[0] ?? null);
}

function describeCount({ status, answers }: SweepRun): string {
  if (status === "running") return "running";
  if (status === "infra") return "lost to infrastructure";
  return `${answers.filter((answer) => "probabilities" in answer).length}/${answers.length}`;
}

function describeState({ seal, season }: Sweep): string {
  const sealed = seal?.publishedAtMs ? "published" : "sealed";
  return `${seal ? sealed : "under way"}${season === null ? ", pre-season" : ""}`;
}
