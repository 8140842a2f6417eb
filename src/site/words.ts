// Wording and number formats that only the site uses.

import type { Interval } from "../contract/standings.js";
import { dateOf, secondMs } from "../contract/units.js";
import type { IncidentJson } from "../record/schemas/governance.js";
import type { ResultsJson } from "../record/schemas/results.js";
import type { RoundJson } from "../record/schemas/rounds.js";
import type { AccuracyJson } from "../record/schemas/tables.js";
import { formatMoment } from "../text/calendar.js";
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

/** An export's times are Unix seconds. */
export function moment(at: number): string {
  return formatMoment(at * secondMs);
}

export function dateAt(at: number): string {
  return dateOf(at * secondMs);
}

/** Where an agent stands against the crowd, in words that need no statistics. */
export function crowdVerdictWords(comparison: AccuracyJson["vs_crowd"] | undefined): string {
  if (!comparison) return "no score yet";
  const { verdict, confirmed } = comparison;
  if (verdict === "inconclusive") return "too close to call";
  return confirmed ? `confirmed ${verdict}` : `looks ${verdict}, not confirmed`;
}

export const causeWords: Record<IncidentJson["cause"], string> = {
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

export function roundResultWords({ state, winner }: Pick<RoundJson, "state" | "winner">): string {
  if (state === "resolved") return winner ?? "Split 50/50";
  return { running: "Being played", awaiting_resolution: "Awaiting result", void: "Void" }[state];
}

/** Why a round is outside the betting table, or null. */
export function exhibitionWords({ exclusion }: Pick<RoundJson, "exclusion">): string | null {
  const kinds: Record<string, string> = {
    "pre-season": "pre-season",
    "high-stakes": "high stakes",
    summon: "called by the operator",
  };
  return kinds[exclusion ?? ""] ?? null;
}

/** Why a run was lost to infrastructure. */
export function lossWords({ cause, self_reported }: ResultsJson["runs"][number]): string {
  return self_reported ? "an outage, by its own report" : causeWords[cause ?? "engine"];
}
