// Margins for luck, in words. Published ends have four decimals, so an end that a verdict rests on can read as zero.
import type { CrowdComparison, Interval, Pair, Verdict } from "../contract/standings.js";
import type { Wording } from "../text/message.js";
import { formatDifference } from "../text/standings.js";

/** `side` is the side of zero on which the verdict shows the whole margin to lie. */
export function marginWords(interval: Interval | null, side: Verdict, words: Wording): string {
  const { say, figure } = words;
  if (!interval) return say("no margin yet");
  const [low, high] = interval.map((end) => figure(formatDifference(end))) as [string, string];
  if (side === "better" && interval[1] === 0)
    return interval[0] === 0 ? say("just below 0") : say("{low} to just below 0", { low });
  if (side === "worse" && interval[0] === 0)
    return interval[1] === 0 ? say("just above 0") : say("just above 0 to {high}", { high });
  return words.range(interval, formatDifference);
}

/** The thick bar, the thin line, and the thin line in the strict reading. */
export function crowdMargins(
  { ci, sequence, strict, verdict, confirmed }: CrowdComparison,
  words: Wording,
): Record<"likely" | "sequence" | "strict", string> {
  const confirmedSide = confirmed ? verdict : "inconclusive";
  return {
    likely: marginWords(ci, verdict, words),
    sequence: marginWords(sequence, confirmedSide, words),
    strict: marginWords(strict.interval, confirmedSide, words),
  };
}

export function pairMargins(
  { a, winner, interval, strict }: Pair,
  words: Wording,
): Record<"sequence" | "strict", string> {
  const side = winner === null ? "inconclusive" : winner === a ? "better" : "worse";
  return { sequence: marginWords(interval, side, words), strict: marginWords(strict.interval, side, words) };
}
