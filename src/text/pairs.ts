// Who beats whom, in words.

import { type Pair, type PairVerdict, pairOf, pairVerdictOf, type Standings } from "../contract/standings.js";
import { formatCount } from "./format.js";
import type { Caption } from "./standings.js";

export const pairsCaption: Caption = {
  name: "Head to head",
  scope: "markets that both forecast · negative favours the first",
};

export function pairNames({ a, b }: Pair, { forecasts }: Pick<Standings, "forecasts">): [a: string, b: string] {
  const nameOf = (key: string): string => forecasts.find(({ agent }) => agent === key)?.name ?? key;
  return [nameOf(a), nameOf(b)];
}

/** `Claude beats Grok`, or `too close to call after 412 events`. */
export function pairVerdictWords(pair: Pair, standings: Pick<Standings, "forecasts" | "slice">): string {
  if (standings.slice && pair.n > 0) return "not judged in a slice";
  return namedPairVerdictWords(pair, pairNames(pair, standings));
}

/** The same without its counts, for a table that has the wait beside it. */
export function briefPairVerdictWords(pair: Pair, standings: Pick<Standings, "forecasts" | "slice">): string {
  const brief: Partial<Record<PairVerdict, string>> = {
    "too-close": "too close to call",
    "too-early": "too early to call",
    "not-strict": "not confirmed",
  };
  return (standings.slice ? null : brief[pairVerdictOf(pair)]) ?? pairVerdictWords(pair, standings);
}

function namedPairVerdictWords(pair: Pair, [a, b]: [a: string, b: string]): string {
  if (pair.n === 0) return "no market scored for both yet";
  const events = formatCount(pair.events, "event");
  const words = {
    beats: `${a} beats ${b}`,
    loses: `${b} beats ${a}`,
    "too-close": `too close to call after ${events}`,
    "not-strict": "not confirmed by the strict reading",
    "too-early": `too early to call after ${events} in ${formatCount(pair.sweeps, "sweep")}`,
  };
  return words[pairVerdictOf(pair)];
}

/** The pairs that have a score, in the order of the forecast table, each with its higher-placed contestant first. */
export function pairsInTableOrder({ forecasts, pairs }: Standings): Pair[] {
  return forecasts
    .flatMap((first, place) =>
      forecasts.slice(place + 1).flatMap((second) => pairOf(pairs, first.agent, second.agent) ?? []),
    )
    .filter(({ n }) => n > 0);
}
