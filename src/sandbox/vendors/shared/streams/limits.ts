import type { UsageLimit } from "../../../../contract/agent.js";
import { dayMs, hourMs, minuteMs } from "../../../../contract/units.js";

const maxTimeMs = Date.UTC(9999, 0);

/** The figures may come from a file that the agent can write, so each is bounded. */
export function usageLimitOf(window: string, usedShare: number, resetsAtMs: number | null): UsageLimit {
  return {
    window: window.replace(/[^\w .-]/g, "").slice(0, 40),
    usedShare: Math.min(Math.max(usedShare, 0), 1),
    resetsAtMs: resetsAtMs !== null && resetsAtMs > 0 && resetsAtMs < maxTimeMs ? Math.round(resetsAtMs) : null,
  };
}

export function windowWords(lengthMs: number): string {
  if (lengthMs === 7 * dayMs) return "week";
  if (lengthMs % dayMs === 0) return `${lengthMs / dayMs}d`;
  return lengthMs % hourMs === 0 ? `${lengthMs / hourMs}h` : `${Math.round(lengthMs / minuteMs)}m`;
}
