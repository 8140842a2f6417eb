// Wording and number formats that only the site uses.

import type { VoidCause } from "../contract/records.js";
import type { CrowdComparison, Interval } from "../contract/standings.js";
import type { PublicRound } from "../record/facts/round.js";
import type { PublicSweepRun } from "../record/facts/run.js";
import { exclusionOf, resultOf } from "../record/stats/round-outcome.js";
import { formatBrier, formatCount, formatGrouped, noFigure } from "../text/format.js";
import { formatDifference, formatInterval } from "../text/standings.js";

/** `1,214 questions`. */
export function counted(count: number, noun: string): string {
  return formatCount(count, noun, formatGrouped);
}

export function score(brier: number | null | undefined): string {
  return formatBrier(brier ?? null, 4);
}

export function gapRange(interval: Interval | null): string {
  return formatInterval(interval, formatDifference) || noFigure;
}

/** Where an agent stands against the crowd, in words that need no statistics. */
export function crowdVerdictWords(comparison: CrowdComparison | null | undefined): string {
  if (!comparison) return "no score yet";
  const { verdict, confirmed } = comparison;
  if (verdict === "inconclusive") return "too close to call";
  return confirmed ? `confirmed ${verdict}` : `looks ${verdict}, not confirmed`;
}

export const causeWords: Record<VoidCause, string> = {
  sandbox: "a fault of the sandbox",
  login: "a failed login",
  "usage-limit": "a usage limit",
  "vendor-outage": "a vendor's outage",
  model: "a withdrawn model",
  venue: "a fault of the exchange",
  engine: "a fault of the benchmark's own machine or program",
  operator: "the operator's decision",
  market: "the market itself",
};

/** A value of a JSON object by a key that the export chose, which may be `constructor` or the like. */
export function valueAt<Value>(object: Record<string, Value> | undefined, key: string): Value | null {
  return object && Object.hasOwn(object, key) ? (object[key] as Value) : null;
}

export function roundResultWords(round: PublicRound): string {
  const { state } = round;
  if (state === "resolved") return resultOf(round)?.winner ?? "Split 50/50";
  return { running: "Being played", awaiting_resolution: "Awaiting result", void: "Void" }[state];
}

/** Why a round is outside the betting table, or null. */
export function exhibitionWords(round: PublicRound): string | null {
  const kinds = { "pre-season": "pre-season", "high-stakes": "high stakes", summon: "summoned by the operator" };
  return valueAt(kinds, exclusionOf(round) ?? "");
}

/** Why a run was lost to infrastructure. */
export function lossWords({ cause, selfReported }: PublicSweepRun): string {
  return selfReported ? "an outage, by its own account" : causeWords[cause ?? "engine"];
}
