import { scaleLinear, scaleSqrt } from "d3-scale";
import type { ReactElement } from "react";
import type { CalibrationBin } from "../../contract/profile.js";
import { roundTo } from "../../contract/units.js";
import { formatGrouped, formatPercent } from "../../text/format.js";
import { each } from "../components/page.js";
import { safeColor } from "../components/parts.js";
import { ChartTable } from "../components/table.js";

type Bins = CalibrationBin[];

const x = scaleLinear([0, 1], [54, 324]);
const y = scaleLinear([0, 1], [284, 14]);
const ticks = [0, 0.25, 0.5, 0.75, 1];

/** How often things happened, against the chance that the agent gave them. */
export function Calibration({ name, color, bins }: { name: string; color: string; bins: Bins }): ReactElement {
  const filled = bins.filter(({ n }) => n > 0);
  const radius = scaleSqrt([0, Math.max(...filled.map(({ n }) => n))], [2, 11]);
  const label = `Calibration of ${name}`;
  return (
    <figure className="calibration">
      <svg viewBox="0 0 340 326" color={safeColor(color)} role="img" aria-label={label}>
        {each(ticks, (tick) => (
          <>
            <line className="grid" x1={x(0)} x2={x(1)} y1={y(tick)} y2={y(tick)} />
            <line className="grid" x1={x(tick)} x2={x(tick)} y1={y(0)} y2={y(1)} />
            <text x={x(0) - 6} y={y(tick) + 4} textAnchor="end">
              {formatPercent(tick)}
            </text>
            <text x={x(tick)} y={y(0) + 17} textAnchor="middle">
              {formatPercent(tick)}
            </text>
          </>
        ))}
        <line className="zero" x1={x(0)} y1={y(0)} x2={x(1)} y2={y(1)} />
        {each(filled, ({ n, meanForecast, observed }) => (
          <circle
            className="mark"
            cx={roundTo(x(meanForecast ?? 0), 1)}
            cy={roundTo(y(observed ?? 0), 1)}
            r={roundTo(radius(n), 1)}
          />
        ))}
        <text className="side" x={x(0.5)} y="321" textAnchor="middle">
          The chance that it gave
        </text>
        <text className="side" transform={`translate(11 ${y(0.5)}) rotate(-90)`} textAnchor="middle">
          How often it happened
        </text>
      </svg>
      <ChartTable
        label={label}
        rows={filled}
        columns={[
          { head: "Chance", cell: ({ low, high }) => `${formatPercent(low)} to ${formatPercent(high)}` },
          { head: "Outcomes", kind: "figure", cell: ({ n }) => formatGrouped(n) },
          { head: "Mean", kind: "figure", cell: (bin) => formatPercent(bin.meanForecast) },
          { head: "Happened", kind: "figure", cell: (bin) => formatPercent(bin.observed) },
        ]}
      />
    </figure>
  );
}
