import type { UsageLimit } from "../../../contract/agent.js";
import type { Store } from "../../store/store.js";

export function recordLimits({ facts }: Store, agent: string, limits: UsageLimit[] = []): void {
  if (limits.length > 0) facts.set("usageLimits", { ...facts.get("usageLimits"), [agent]: limits });
}

/** Fullest first. A window that has reset since its CLI spoke is left out. */
export function limitsOf({ facts }: Store, agent: string, nowMs: number): UsageLimit[] {
  const limits = new Map(Object.entries(facts.get("usageLimits") ?? {})).get(agent) ?? [];
  return limits.filter(({ resetsAtMs }) => (resetsAtMs ?? Infinity) > nowMs).sort((a, b) => b.usedShare - a.usedShare);
}
