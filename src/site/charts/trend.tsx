// A running figure over time, against a line at zero.
import { scaleLinear } from "d3-scale";
import { area, line } from "d3-shape";
import type { ReactElement, ReactNode } from "react";
import type { Series } from "../../contract/standings.js";
import { dateOf } from "../../contract/units.js";
import { each, useWords } from "../components/page.js";
import { safeColor } from "../components/parts.js";
import { ChartTable } from "../components/table.js";
import type { Words } from "../language/words.js";
import { ChartLink } from "./chart-link.js";
import { formatTick, percent, scaleWithZero } from "./scale.js";

export interface TrendChart {
  /** Names the chart and its table. */
  label: string;
  /** The path of the file that holds the chart alone. */
  file: string;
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

export function Trend({ caption, ...chart }: TrendChart & { caption?: ReactNode }): ReactElement {
  const words = useWords();
  const { say } = words;
  const { label, file, series, color, valueName, format } = chart;
  const summary = say("{chart}: now {figure}", { chart: label, figure: format(series.at(-1)?.[1] ?? 0) });
  return (
    <figure className="trend">
      <div className="plot">
        <svg color={safeColor(color)} role="img" aria-label={summary}>
          <TrendMarks words={words} chart={chart} />
        </svg>
      </div>
      <div className="under-chart">
        <ChartTable
          label={label}
          rows={series}
          columns={[
            { head: say("Up to"), cell: ([atMs]) => words.shortDate(dateOf(atMs)) },
            { head: valueName, kind: "figure", cell: ([, value]) => format(value) },
          ]}
        />
        <ChartLink file={file} />
      </div>
      {caption && <figcaption>{caption}</figcaption>}
    </figure>
  );
}

interface TrendMarksProps {
  words: Words;
  chart: TrendChart;
  /** The plot's size in pixels, where it is fixed. Only a browser can stretch a line and keep its thickness. */
  size?: [width: number, height: number];
}

export function TrendMarks({ words, chart, size: [width, height] = [100, 100] }: TrendMarksProps): ReactElement {
  const { series, extent = series, zero, sides } = chart;
  const times = extent.map(([atMs]) => atMs);
  const [firstMs, lastMs] = [Math.min(...times), Math.max(...times)];
  const x = scaleLinear([firstMs, lastMs], [0, 100]);
  const y = scaleWithZero(
    extent.map(([, value]) => value),
    [94, 6],
  );
  const points = series.map(([atMs, value]): [number, number] => [(x(atMs) * width) / 100, (y(value) * height) / 100]);
  const shade = area()
    .y0((y(0) * height) / 100)
    .y1(([, top]) => top);
  const [endMs, endValue] = series.at(-1) ?? [firstMs, 0];
  const day = (atMs: number): string => words.shortDate(dateOf(atMs));
  return (
    <>
      {each(y.ticks(4), (tick) => (
        <>
          <line className={tick === 0 ? "zero" : "grid"} x1="0" x2="100%" y1={percent(y(tick))} y2={percent(y(tick))} />
          <text className={tick === 0 ? "zero" : undefined} x="-6" y={percent(y(tick))} dy="4" textAnchor="end">
            {tick === 0 ? zero : words.figure(formatTick(y, tick))}
          </text>
        </>
      ))}
      <svg viewBox={`0 0 ${width} ${height}`} preserveAspectRatio="none" aria-hidden="true">
        <path className="area" d={shade.digits(1)(points) ?? ""} />
        <path className="line" d={line().digits(1)(points) ?? ""} />
      </svg>
      <circle className="mark dot" cx={percent(x(endMs))} cy={percent(y(endValue))} r="4" />
      {sides && (
        <>
          <text className="side" x="100%" y="10" dx="-8" textAnchor="end">{`↑ ${sides[0]}`}</text>
          <text className="side" x="100%" y="100%" dx="-8" dy="-2" textAnchor="end">{`↓ ${sides[1]}`}</text>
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
    </>
  );
}
