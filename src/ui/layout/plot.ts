import type { Interval, Series } from "../../contract/standings.js";
import { dateOf } from "../../contract/units.js";
import { clamp, fit, spread, truncate } from "./fit.js";
import { dim, type Line, lineWidth, plain, type Size, type Span, spaces, type Tone } from "./line.js";

export interface Curve {
  name: string;
  tone: Tone;
  series: Series;
}

/** An interval and its mean on an axis from `-extent` to `extent`. The width is odd, so that zero has a column. */
export function drawInterval(mean: number, [low, high]: Interval, extent: number, width: number, tone: Tone): Line {
  const zero = (width - 1) / 2;
  // Rounding away from zero keeps an interval that excludes zero off the line.
  const columnOf = (value: number): number => zero + Math.sign(value) * Math.ceil((Math.abs(value) / extent) * zero);
  const [left, middle, right] = [columnOf(low), columnOf(mean), columnOf(high)];
  return Array.from({ length: width }, (_, column) => {
    if (column === middle) return tone("●");
    if (column === zero) return column >= left && column <= right ? tone("┼") : dim("│");
    if (column === left || column === right) return tone(column === left ? "├" : "┤");
    return column > left && column < right ? tone("─") : plain(" ");
  });
}

const axisWidth = 8;
const nameWidth = 11;
/** The bit of each dot in a braille cell, by row and then column. */
const dotBits = [0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80];

/** Curves over time around a zero line. Each is named where it ends, so that the plot reads without colour. */
export function drawPlot(curves: Curve[], size: Size, label: (value: number) => string): Line[] {
  const drawn = curves.filter(({ series }) => series.length > 0);
  const [width, height] = [size.width - axisWidth - nameWidth - 1, size.height - 1];
  const points = drawn.flatMap(({ series }) => series);
  const [first, last] = rangeOf(points.map(([atMs]) => atMs));
  const [low, high] = rangeOf([0, ...points.map(([, value]) => value)]);
  const xOf = (atMs: number): number => Math.round(((atMs - first) / (last - first || 1)) * (width * 2 - 1));
  const yOf = (value: number): number => Math.round(((high - value) / (high - low || 1)) * (height * 4 - 1));
  const rowOf = (value: number): number => Math.floor(yOf(value) / 4);

  const cells = new Map<number, { bits: number; tone: Tone }>();
  for (const { series, tone } of drawn) {
    for (const [x, y] of trace(series.map(([atMs, value]) => [xOf(atMs), yOf(value)]))) {
      const key = Math.floor(y / 4) * width + Math.floor(x / 2);
      cells.set(key, { bits: (cells.get(key)?.bits ?? 0) | (dotBits[(y % 4) * 2 + (x % 2)] ?? 0), tone });
    }
  }

  const names = placeNames(drawn, rowOf, height);
  const ticks = new Map([high, low, 0].map((value) => [rowOf(value), label(value)]));
  const rows = Array.from({ length: height }, (_, row): Line => {
    const blank = row === rowOf(0) ? dim("┈") : plain(" ");
    const dots = Array.from({ length: width }, (_, column) => {
      const cell = cells.get(row * width + column);
      return cell ? cell.tone(String.fromCharCode(0x2800 + cell.bits)) : blank;
    });
    const axis = fit([dim(ticks.has(row) ? `${ticks.get(row)} ┤` : "│")], axisWidth + 1, "right");
    return [...axis, ...dots, ...truncate([spaces(1), names.get(row) ?? plain("")], nameWidth)];
  });
  const dates = spread([dim(dateOf(first))], [dim(dateOf(last))], width);
  return [...rows, [spaces(axisWidth + 1), ...dates]];
}

/** A bar filled to `share`, in steps of half a column. */
export function drawBar(share: number, width: number, tone: Tone): Line {
  const halves = Math.ceil(clamp(share, 0, 1) * width * 2);
  const full = [tone("━".repeat(Math.floor(halves / 2)) + (halves % 2 === 1 ? "╸" : ""))];
  return [...full, dim("─".repeat(width - lineWidth(full)))];
}

type Dot = [x: number, y: number];

function trace(points: Dot[]): Dot[] {
  return points.flatMap(([x, y], index) => {
    const [fromX, fromY] = points[index - 1] ?? [x, y];
    const steps = Math.max(1, Math.abs(x - fromX), Math.abs(y - fromY));
    const between = (from: number, to: number, step: number): number => Math.round(from + ((to - from) * step) / steps);
    return Array.from({ length: steps }, (_, step): Dot => [between(fromX, x, step + 1), between(fromY, y, step + 1)]);
  });
}

/** Each name on the row where its curve ends, moved as little as keeps the names apart and in order. */
function placeNames(curves: Curve[], rowOf: (value: number) => number, height: number): Map<number, Span> {
  const endOf = (curve: Curve): number => curve.series.at(-1)?.[1] ?? 0;
  let row = -1;
  return new Map(
    curves
      .toSorted((a, b) => endOf(b) - endOf(a))
      .map((curve, index) => {
        row = clamp(rowOf(endOf(curve)), row + 1, height - (curves.length - index));
        return [row, curve.tone(curve.name)];
      }),
  );
}

function rangeOf(values: number[]): [least: number, most: number] {
  return [Math.min(...values), Math.max(...values)];
}
