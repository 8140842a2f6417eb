import type { Series, Standings } from "../../contract/standings.js";
import { formatSigned } from "../../text/format.js";
import { formatDifference } from "../../text/standings.js";
import { fit } from "../layout/fit.js";
import { dim, heading, type Line, spaces, textOf } from "../layout/line.js";
import { type Curve, drawPlot } from "../layout/plot.js";
import { type Context, type Section, toneOf } from "./page.js";

interface Plot {
  title: string;
  scope: string;
  curves: Curve[];
  label: (value: number) => string;
}

const sideBySideFrom = 140;
const gutter = 4;

/** A list moves by rows, so each plot is one tall row. A wide window has both in one. */
export function plotSections(standings: Standings, context: Context, height: number): Section[] {
  // A curve needs two moments, which the first day may not have.
  const plots = plotsOf(standings, context).filter(({ curves }) =>
    curves.some(({ series }) => series[0]?.[0] !== series.at(-1)?.[0]),
  );
  const groups = context.width >= sideBySideFrom && plots.length > 1 ? [plots] : plots.map((plot) => [plot]);
  return groups.map((group) => {
    const width = Math.floor((context.width + gutter) / group.length) - gutter;
    let drawn: Line[] | undefined;
    const lines = (): Line[] => {
      drawn ??= beside(
        group.map(({ title, scope, curves, label }) => [
          [heading(title), dim(`  ${scope}`)],
          ...drawPlot(curves, { width, height }, label),
        ]),
        width,
      );
      return drawn;
    };
    const text = (): string => lines().map(textOf).join("\n");
    const row = { id: `plot ${group[0]?.title}`, lines, text, value: () => null, target: () => ({ copies: text }) };
    return { title: "", titles: () => [], sortKeys: [], rows: [row] };
  });
}

function plotsOf({ forecasts, betting, crowdBetting }: Standings, { status }: Context): Plot[] {
  const curve = ({ agent, name }: { agent: string; name: string }, series: Series): Curve => ({
    name,
    tone: toneOf(status, agent),
    series,
  });
  return [
    {
      title: "Difference from the crowd",
      scope: "running mean · below zero is better",
      curves: forecasts.map((row) => curve(row, row.diffSeries)),
      label: formatDifference,
    },
    {
      title: "Profit",
      scope: "in tokens",
      curves: [
        { name: crowdBetting.name, tone: dim, series: crowdBetting.profitSeries },
        ...betting.map((row) => curve(row, row.profitSeries)),
      ],
      label: (value) => formatSigned(value, 0),
    },
  ];
}

function beside([left = [], right]: Line[][], width: number): Line[] {
  return right ? left.map((line, row) => [...fit(line, width), spaces(gutter), ...(right[row] ?? [])]) : left;
}
