import type { LiveRun } from "../../contract/live.js";
import { toProbabilities } from "../../contract/units.js";
import { formatPercent } from "../../text/format.js";
import { heads } from "../../text/heads.js";
import type { WatchedPlay } from "../data/live-feed.js";
import { wrap } from "../layout/fit.js";
import { dim, type Line, spaces, textOf } from "../layout/line.js";
import { type Column, tableLines } from "../layout/table.js";
import type { Context } from "./page.js";

/** The outcome of a market that the agent rates furthest above the crowd. */
interface Call {
  question: string;
  outcome: string;
  own: number;
  crowd: number;
}

const columns: Column<Call>[] = [
  { title: "Says", align: "right", cell: ({ own }) => formatPercent(own) },
  { title: heads.crowd, align: "right", cell: ({ crowd }) => dim(formatPercent(crowd)) },
  { title: heads.chanceOf, shrinksTo: 9, cell: ({ outcome }) => outcome },
  { title: heads.question, shrinksTo: 20, cell: ({ question }) => dim(question) },
];

/** A finished run's forecasts, those furthest from the crowd first. Null until they are on record. */
export function boldestForecasts({ runId, state }: LiveRun, { subject }: WatchedPlay, context: Context): Line[] | null {
  if (subject.type !== "sweep" || state !== "done") return null;
  const sweep = context.queries.read("sweep", { date: subject.date }).value;
  const answers = sweep?.runs.find((run) => run.runId === runId)?.answers ?? [];
  const calls = (sweep?.markets ?? []).flatMap(({ market: { question, outcomes, prices } }, position) => {
    const answer = answers[position];
    if (!answer || "missed" in answer) return [];
    const crowds = toProbabilities(prices);
    return answer.probabilities
      .map((own, index): Call => ({ question, outcome: outcomes[index] ?? "", own, crowd: crowds[index] ?? 0 }))
      .sort(boldestFirst)
      .slice(0, 1);
  });
  return calls.length === 0 ? null : callLines(calls.sort(boldestFirst), context);
}

/** Where questions would be cut and there are rows to spare, each goes under its figures. */
function callLines(calls: Call[], { width, height }: Context): Line[] {
  const lines = tableLines(calls, columns, width);
  const isCut = calls.some(({ question }, index) => !textOf(lines[index + 1] ?? []).includes(question));
  if (!isCut || lines.length >= height) return lines;
  const [titles = [], ...figures] = tableLines(calls, columns.slice(0, -1), width);
  const rows = calls.flatMap(({ question }, index) => [
    figures[index] ?? [],
    ...wrap([dim(question)], width, [spaces(1)]),
  ]);
  return [titles, ...rows];
}

function boldestFirst(a: Call, b: Call): number {
  return b.own - b.crowd - (a.own - a.crowd);
}
