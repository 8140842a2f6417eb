import { scoringOf } from "../../contract/counting.js";
import { type Duel, duelKey } from "../../contract/records.js";
import type { Rules } from "../../contract/rules.js";
import type { DuelResult, DuelStanding } from "../../contract/standings.js";
import type { Snapshot } from "../../engine/publish/snapshot.js";
import { meanOrNull } from "./aggregate.js";
import type { Arithmetic } from "./arithmetic.js";
import { compare } from "./comparison.js";
import { type ScoredForecast, scoredForecastsOf, scoredMarketsOf } from "./scored-markets.js";
import { isSealed, type SealedSweep } from "./what-counts.js";

export function duelStandingsOf(
  record: Pick<Snapshot, "duels" | "sweeps" | "ruleBook">,
  arithmetic: Arithmetic,
): DuelStanding[] {
  const sweeps = new Map(record.sweeps.filter(isSealed).map((sweep) => [sweep.date, sweep]));
  return record.duels.map((duel) => {
    const sweep = sweeps.get(duel.date ?? "");
    const decided = sweep?.markets.every((market) => scoringOf(market, sweep) !== "open");
    const result = sweep && decided ? resultOf(duel, sweep, record.ruleBook.rules, arithmetic) : null;
    const { id, agent, name, oldModel, newModel, date } = duel;
    return { id, agent, name, oldModel, newModel, date, result };
  });
}

function resultOf(duel: Duel, sweep: SealedSweep, rules: Rules, arithmetic: Arithmetic): DuelResult {
  const markets = scoredMarketsOf(sweep);
  const forecastsBy = (agent: string): ScoredForecast[] =>
    sweep.runs.filter((run) => run.agent === agent).flatMap((run) => scoredForecastsOf(run, markets));
  const oldScores = new Map(forecastsBy(duelKey(duel.id, "old")).map(({ position, brier }) => [position, brier]));
  const pairs = forecastsBy(duel.agent).flatMap(({ market, position, brier }) => {
    const oldBrier = oldScores.get(position);
    if (oldBrier === undefined) return [];
    return { event: market.event, date: sweep.date, oldBrier, brier, difference: brier - oldBrier };
  });
  return {
    n: pairs.length,
    oldBrier: meanOrNull(pairs.map((pair) => pair.oldBrier)),
    newBrier: meanOrNull(pairs.map((pair) => pair.brier)),
    newVsOld: compare(pairs, rules, arithmetic),
  };
}
