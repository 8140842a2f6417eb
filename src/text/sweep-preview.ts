import type { SweepPreview } from "../contract/sweep-preview.js";
import { formatCount, formatRelative, formatUtc, listWords } from "./format.js";

export const nothingToSweepWords = "No eligible market is left to sweep.";

export function sweepDueWords({ chosenAtMs, dueAtMs, heldBy }: SweepPreview, nowMs: number): string {
  const isAhead = dueAtMs > Math.max(chosenAtMs, nowMs);
  const due = isAhead ? `${formatUtc(dueAtMs)}, ${formatRelative(dueAtMs, nowMs)}` : "now";
  return `The next sweep is due ${due}${heldBy.length > 0 ? `, but ${listWords(heldBy)}` : ""}.`;
}

export function sweepChoiceWords({ markets, wanted }: SweepPreview): string {
  const count = markets.length < wanted ? `${markets.length} of ${wanted} markets` : formatCount(wanted, "market");
  return `Begun now, it would have ${count}. The choice can change by then.`;
}
