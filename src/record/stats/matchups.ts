// One agent beside the crowd or a rival, market by market.

import type { Series } from "../../contract/standings.js";
import type { PublicMarket } from "../facts/market.js";
import type { PublicSweep } from "../facts/sweep.js";
import { allOf, groupBy, sumOf } from "./aggregate.js";
import type { AgentDay } from "./ranking.js";
import type { ScoredForecast } from "./scored-markets.js";

/** A scored market that both sides forecast. */
export interface Matchup {
  sweep: PublicSweep;
  own: ScoredForecast;
  other: Pick<ScoredForecast, "probabilities" | "brier">;
}

/** A matchup as a table shows it. */
export interface Call {
  date: string;
  /** The market's place in its sweep. */
  position: number;
  market: Pick<PublicMarket, "id" | "conditionId" | "question" | "category">;
  winner: string;
  /** What each side gave the winner. */
  probability: number;
  otherProbability: number;
  /** What the closing prices gave it, if the market has any. */
  closingProbability: number | null;
  brier: number;
  otherBrier: number;
}

/** With no rival's days, the other side is the crowd. */
export function matchupsOf(days: readonly AgentDay[], rivalDays: readonly AgentDay[] | null): Matchup[] {
  const rivalForecasts = new Map(rivalDays?.map(({ sweep, forecasts }) => [sweep, forecasts]));
  return allOf(days, ({ sweep, forecasts }) =>
    allOf(forecasts, (own) => {
      const other = rivalDays
        ? rivalForecasts.get(sweep)?.find(({ position }) => position === own.position)
        : { probabilities: own.crowd, brier: own.crowdBrier };
      return other ? [{ sweep, own, other }] : [];
    }),
  );
}

/** Below zero, the agent's own forecast was the better one. */
export function gapOf({ own, other }: Matchup): number {
  return own.brier - other.brier;
}

/** The mean gap after each sweep. The markets of one event count as one if `byEvent`, as they do for a pair. */
export function runningGapOf(matchups: readonly Matchup[], byEvent: boolean = false): Series {
  const events = new Map<string, { n: number; gap: number }>();
  let [total, count] = [0, 0];
  /** By how much the matchup moves the sum of the events' mean gaps. */
  const stepOf = (matchup: Matchup): number => {
    const { event } = matchup.own.market;
    const { n, gap } = events.get(event) ?? { n: 0, gap: 0 };
    const step = (gapOf(matchup) - gap) / (n + 1);
    if (byEvent) events.set(event, { n: n + 1, gap: gap + step });
    if (n === 0) count += 1;
    return step;
  };
  return [...groupBy(matchups, ({ sweep }) => sweep.date).values()].map((day) => {
    total += sumOf(day, stepOf);
    return [day[0]?.sweep.startedAtMs ?? 0, total / count];
  });
}

/** The `count` matchups of greatest size above zero, greatest first, found without sorting them all. */
export function largestCalls(matchups: readonly Matchup[], count: number, sizeOf: (each: Matchup) => number): Call[] {
  const kept: { matchup: Matchup; size: number }[] = [];
  for (const matchup of matchups) {
    const size = sizeOf(matchup);
    if (size <= (kept[count - 1]?.size ?? 0)) continue;
    kept.push({ matchup, size });
    kept.sort((left, right) => right.size - left.size).splice(count);
  }
  return kept.map(({ matchup }) => callOf(matchup));
}

/** With two outcomes, the root of a Brier score is how far the forecast was from the result. */
export function disagreementOf({ own, other }: Matchup): number {
  return Math.abs(Math.sqrt(own.brier) - Math.sqrt(other.brier));
}

function callOf({ sweep, own, other }: Matchup): Call {
  const { market, position, winnerIndex } = own;
  return {
    date: sweep.date,
    position,
    market: { id: market.id, conditionId: market.conditionId, question: market.question, category: market.category },
    winner: market.outcomes[winnerIndex] ?? "",
    probability: own.probabilities[winnerIndex] ?? 0,
    otherProbability: other.probabilities[winnerIndex] ?? 0,
    closingProbability: own.close?.[winnerIndex] ?? null,
    brier: own.brier,
    otherBrier: other.brier,
  };
}
