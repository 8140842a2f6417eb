import { type ScaleLinear, scaleLinear } from "d3-scale";
import { roundTo } from "../../contract/units.js";
import { formatSigned } from "../../text/format.js";

export type Scale = ScaleLinear<number, number>;

/** Maps the values, and zero, onto `range`. Charts are drawn in percentages, so their text keeps its size on a phone. */
export function scaleWithZero(values: number[], range: [number, number]): Scale {
  const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
  // Each side of zero keeps some room, so that "better" and "worse" can both be seen.
  const room = (high - low || 0.01) / 6;
  return scaleLinear([Math.min(low, -room), Math.max(high, room)], range);
}

export function percent(position: number): string {
  return `${roundTo(position, 1)}%`;
}

/** One of `scale.ticks(4)`, with as many decimals as tell them apart. */
export function formatTick(scale: Scale, tick: number): string {
  const decimals = scale.tickFormat(4)(0).split(".")[1]?.length ?? 0;
  return formatSigned(tick, decimals);
}
