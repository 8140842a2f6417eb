// A table's column of intervals around zero, all on one scale.
import type { ReactElement } from "react";
import type { Interval } from "../../contract/standings.js";
import { each, useWords } from "../components/page.js";
import { safeColor } from "../components/parts.js";
import type { Column } from "../components/table.js";
import type { Words } from "../language/words.js";
import { formatTick, percent, type Scale, scaleWithZero } from "./scale.js";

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
  const x = gapScaleOf(rows.flatMap((row) => barOf(row) ?? []));
  return { head, axis: <Head x={x} head={head} zero={zero} />, cell: (row) => <Cell x={x} bar={barOf(row)} /> };
}

/** Zero is in the middle, so that the axis's words fit on either side. */
export function gapScaleOf(bars: Omit<GapBar, "label">[]): Scale {
  const reach = Math.max(
    0,
    ...bars.flatMap(({ gap, likely, sequence }) => [gap, ...(likely ?? []), ...(sequence ?? [])].map(Math.abs)),
  );
  return scaleWithZero([-reach, reach], [3, 97]);
}

function Head({ x, head, zero }: { x: Scale; head: string; zero: string }): ReactElement {
  return (
    <>
      <span className="unseen">{head}</span>
      <svg className="axis" height="38" aria-hidden="true">
        <GapAxis words={useWords()} x={x} zero={zero} />
      </svg>
    </>
  );
}

function Cell({ x, bar }: { x: Scale; bar: GapBar | null }): ReactElement {
  const { say } = useWords();
  return (
    <svg className="bar" color={safeColor(bar?.color ?? "")} role="img" aria-label={bar?.label ?? say("no score yet")}>
      <GapMarks x={x} bar={bar} />
    </svg>
  );
}

export function GapAxis({ words, x, zero }: { words: Words; x: Scale; zero: string }): ReactElement {
  const { say } = words;
  const ticks = x.ticks(4).filter((tick) => x(tick) > 7 && x(tick) < 93 && Math.abs(x(tick) - 50) > 16);
  return (
    <>
      <text className="side" x="50%" y="13" dx="-14" textAnchor="end">{`← ${say("better")}`}</text>
      <text className="side" x="50%" y="13" dx="14">{`${say("worse")} →`}</text>
      <text className="zero" x="50%" y="33" textAnchor="middle">
        {zero}
      </text>
      {each(ticks, (tick) => (
        <text x={percent(x(tick))} y="33" textAnchor="middle">
          {words.figure(formatTick(x, tick))}
        </text>
      ))}
    </>
  );
}

export function GapMarks({ x, bar }: { x: Scale; bar: Omit<GapBar, "label"> | null }): ReactElement {
  const span = (className: string, interval: Interval | null): ReactElement | null =>
    interval && (
      <line className={className} x1={percent(x(interval[0]))} x2={percent(x(interval[1]))} y1="50%" y2="50%" />
    );
  return (
    <>
      {each(x.ticks(4), (tick) => (
        <line className={tick === 0 ? "zero" : "grid"} x1={percent(x(tick))} x2={percent(x(tick))} y1="0" y2="100%" />
      ))}
      {span("strict", bar?.sequence ?? null)}
      {span("likely", bar?.likely ?? null)}
      {bar && <circle className="mark dot" cx={percent(x(bar.gap))} cy="50%" r="5.5" />}
    </>
  );
}
