// A table's column of intervals around zero, all on one scale.
import type { ReactElement } from "react";
import type { Interval } from "../../contract/standings.js";
import { formatSigned } from "../../text/format.js";
import { each } from "../components/page.js";
import { safeColor } from "../components/parts.js";
import type { Column } from "../components/table.js";
import { percent, type Scale, scaleWithZero } from "./scale.js";

export interface GapBar {
  gap: number;
  /** The ordinary 95% interval, drawn thick. */
  likely: Interval | null;
  /** The interval on which a claim rests, drawn thin. */
  sequence: Interval | null;
  color: string;
  /** The figures, for a reader who cannot see the bar. */
  label: string;
}

interface GapColumn<Row> {
  head: string;
  /** What zero stands for, between "better" and "worse". */
  zero: string;
  rows: readonly Row[];
  barOf(row: Row): GapBar | null;
}

export function gapColumn<Row>({ head, zero, rows, barOf }: GapColumn<Row>): Column<Row> {
  const bars = rows.flatMap((row) => barOf(row) ?? []);
  const reach = Math.max(
    0,
    ...bars.flatMap(({ gap, likely, sequence }) => [gap, ...(likely ?? []), ...(sequence ?? [])].map(Math.abs)),
  );
  // Zero is in the middle, so that the head's words fit on either side.
  const x = scaleWithZero([-reach, reach], [3, 97]);
  return { head, axis: <Axis x={x} head={head} zero={zero} />, cell: (row) => <Bar x={x} bar={barOf(row)} /> };
}

function Axis({ x, head, zero }: { x: Scale; head: string; zero: string }): ReactElement {
  const ticks = x.ticks(4).filter((tick) => tick !== 0 && x(tick) > 7 && x(tick) < 93);
  const format = x.tickFormat(4);
  return (
    <>
      <span className="unseen">{head}</span>
      <svg className="axis" height="38" aria-hidden="true">
        <text className="side" x="50%" y="13" dx="-14" textAnchor="end">
          ← better
        </text>
        <text className="side" x="50%" y="13" dx="14">
          worse →
        </text>
        <text className="zero" x="50%" y="33" textAnchor="middle">
          {zero}
        </text>
        {each(
          ticks.filter((tick) => Math.abs(x(tick) - 50) > 16),
          (tick) => (
            <text x={percent(x(tick))} y="33" textAnchor="middle">
              {formatSigned(tick, format(Math.abs(tick)).split(".")[1]?.length ?? 0)}
            </text>
          ),
        )}
      </svg>
    </>
  );
}

function Bar({ x, bar }: { x: Scale; bar: GapBar | null }): ReactElement {
  const span = (className: string, interval: Interval | null): ReactElement | null =>
    interval && (
      <line className={className} x1={percent(x(interval[0]))} x2={percent(x(interval[1]))} y1="50%" y2="50%" />
    );
  return (
    <svg className="bar" color={safeColor(bar?.color ?? "")} role="img" aria-label={bar?.label ?? "No score yet"}>
      {each(x.ticks(4), (tick) => (
        <line className={tick === 0 ? "zero" : "grid"} x1={percent(x(tick))} x2={percent(x(tick))} y1="0" y2="100%" />
      ))}
      {span("strict", bar?.sequence ?? null)}
      {span("likely", bar?.likely ?? null)}
      {bar && <circle className="mark" cx={percent(x(bar.gap))} cy="50%" r="5.5" />}
    </svg>
  );
}
