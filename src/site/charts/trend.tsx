// A running figure over time, against a line at zero.
import { scaleLinear } from "d3-scale";
import { area, line } from "d3-shape";
import type { ReactElement, ReactNode } from "react";
import type { Series } from "../../contract/standings.js";
import { dateOf } from "../../contract/units.js";
import { formatShortDate } from "../../text/calendar.js";
import { formatSigned } from "../../text/format.js";
import { each } from "../components/page.js";
import { safeColor } from "../components/parts.js";
import { ChartTable } from "../components/table.js";
import { percent, scaleWithZero } from "./scale.js";

interface TrendProps {
  /** Names the chart and its table. */
  label: string;
  caption?: ReactNode;
  series: Series;
  /** The points that set the scales. Charts that stand side by side share them. */
  extent?: Series;
  color: string;
  /** What the values are, and what zero stands for. */
  valueName: string;
  zero: string;
  /** What the top and the bottom of the chart mean. */
  sides?: [above: string, below: string];
  format(value: number): string;
}

export function Trend({
  label,
  caption,
  series,
  extent = series,
  color,
  valueName,
  zero,
  sides,
  format,
}: TrendProps): ReactElement {
  const times = extent.map(([atMs]) => atMs);
  const [firstMs, lastMs] = [Math.min(...times), Math.max(...times)];
  const x = scaleLinear([firstMs, lastMs], [0, 100]);
  const y = scaleWithZero(
    extent.map(([, value]) => value),
    [94, 6],
  );
  const points = series.map(([atMs, value]): [number, number] => [x(atMs), y(value)]);
  const [endX, endY] = points.at(-1) ?? [0, 0];
  const decimals = y.tickFormat(4)(0).split(".")[1]?.length ?? 0;
  const day = (atMs: number): string => formatShortDate(dateOf(atMs));
  return (
    <figure className="trend">
      <div className="plot">
        <svg color={safeColor(color)} role="img" aria-label={`${label}: now ${format(series.at(-1)?.[1] ?? 0)}`}>
          {each(y.ticks(4), (tick) => (
            <>
              <line
                className={tick === 0 ? "zero" : "grid"}
                x1="0"
                x2="100%"
                y1={percent(y(tick))}
                y2={percent(y(tick))}
              />
              <text className={tick === 0 ? "zero" : undefined} x="-6" y={percent(y(tick))} dy="4" textAnchor="end">
                {tick === 0 ? zero : formatSigned(tick, decimals)}
              </text>
            </>
          ))}
          <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
            <path
              className="area"
              d={
                area()
                  .y0(y(0))
                  .y1(([, top]) => top)
                  .digits(1)(points) ?? ""
              }
            />
            <path className="line" d={line().digits(1)(points) ?? ""} />
          </svg>
          <circle className="mark" cx={percent(endX)} cy={percent(endY)} r="4" />
          {sides && (
            <>
              <text className="side" x="100%" y="10" textAnchor="end">{`↑ ${sides[0]}`}</text>
              <text className="side" x="100%" y="100%" dy="-2" textAnchor="end">{`↓ ${sides[1]}`}</text>
            </>
          )}
          <text x={firstMs < lastMs ? "0" : "50%"} y="100%" dy="16" textAnchor={firstMs < lastMs ? "start" : "middle"}>
            {day(firstMs)}
          </text>
          {firstMs < lastMs && (
            <text x="100%" y="100%" dy="16" textAnchor="end">
              {day(lastMs)}
            </text>
          )}
        </svg>
      </div>
      <ChartTable
        label={label}
        rows={series}
        columns={[
          { head: "Up to", cell: ([atMs]) => day(atMs) },
          { head: valueName, kind: "figure", cell: ([, value]) => format(value) },
        ]}
      />
      {caption && <figcaption>{caption}</figcaption>}
    </figure>
  );
}
