import type { CrowdComparison, Interval, StandingChange, Standings } from "../contract/standings.js";
import { formatCount, formatSigned, noFigure } from "./format.js";
import { phrases } from "./phrases.js";
import { lostToInfrastructureWords } from "./sweeps.js";

/** A table's name, and what it covers. */
export interface Caption {
  name: string;
  scope: string;
}

export function forecastsCaption({ sweeps, marketsResolved, marketsOpen }: Standings): Caption {
  const markets = `${formatCount(marketsResolved, "market")} resolved, ${marketsOpen} open`;
  return { name: "Forecasts", scope: phrases(formatCount(sweeps, "sweep"), markets, "lower is better") };
}

export function bettingCaption({ roundsCounted }: Standings): Caption {
  return { name: "Betting", scope: `${formatCount(roundsCounted, "round")} counted` };
}

export const usageCaption: Caption = { name: "Usage", scope: "self-checks and void rounds included" };

export function formatRank(rank: number | null | undefined): string {
  return String(rank ?? noFigure);
}

/** A difference between Brier scores: `-0.0097`. Agents are often within 0.001 of the crowd, hence four decimals. */
export function formatDifference(difference: number): string {
  return formatSigned(difference, 4);
}

/** `0.076 to 0.091`, or nothing if there is no interval. */
export function formatInterval(interval: Interval | null | undefined, formatEnd: (end: number) => string): string {
  return interval?.map((end) => formatEnd(end)).join(" to ") ?? "";
}

export function formatPValue(p: number): string {
  return p < 0.001 ? "p<0.001" : `p=${p.toFixed(3)}`;
}

/** Profit as a share of what was staked: `+15.0%`. */
export function formatRoi(roi: number): string {
  return `${formatSigned(roi * 100, 1)}%`;
}

/** `inconclusive`, `better (unconfirmed)`, `worse (confirmed)`. */
export function verdictWords({ verdict, confirmed }: CrowdComparison): string {
  return verdict === "inconclusive" ? verdict : `${verdict} (${confirmed ? "confirmed" : "unconfirmed"})`;
}

/** The forecasts that coverage leaves out: `30 lost to infrastructure`. */
export function lostForecastsWords(count: number): string {
  return `${count} ${lostToInfrastructureWords}`;
}

/** `1 → 2`, or the rank alone if it stays. */
export function rankChangeWords({ rankBefore, rankAfter }: StandingChange): string {
  return rankBefore === rankAfter ? String(rankBefore) : `${rankBefore} → ${rankAfter}`;
}
