import { scoringOf } from "../../contract/counting.js";
import { type Duel, duelKey } from "../../contract/records.js";
import type { DuelResult, DuelStanding } from "../../contract/standings.js";
import type { PublicSweep } from "../facts/sweep.js";
import type { PublicRecord } from "../public-record.js";
import { meanOrNull } from "./aggregate.js";
import type { Method } from "./arithmetic.js";
import { bootstrapInterval } from "./bootstrap.js";
import { compare, type Difference } from "./comparison.js";
import { type ScoredForecast, scoredForecastsOf, scoredMarketsOf } from "./scored-markets.js";
import { withoutVoids } from "./strict-reading.js";

export function duelStandingsOf(record: Method & Pick<PublicRecord, "duels" | "sweeps">): DuelStanding[] {
  const sweeps = new Map(record.sweeps.map((sweep) => [sweep.date, sweep]));
  return record.duels.map((duel) => {
    const sweep = sweeps.get(duel.date ?? "");
    const decided = sweep?.markets.every((market) => scoringOf(market, sweep) !== "open");
    const result = sweep && decided ? resultOf(duel, sweep, record) : null;
    return { ...duel, result };
  });
}

function resultOf(duel: Duel, sweep: PublicSweep, method: Method): DuelResult {
  const pairs = scoresOf(duel, sweep);
  const newVsOld = (): DuelResult["newVsOld"] => {
    const differences = pairs.map(({ difference }) => difference);
    const ci = bootstrapInterval(differences, method.ruleBook.rules);
    const { sweepsToVerdict, noEstimate, ...comparison } = compare(
      pairs,
      scoresOf(duel, withoutVoids(sweep)),
      ci,
      method,
    );
    return comparison;
  };
  return {
    n: pairs.length,
    oldBrier: meanOrNull(pairs.map((pair) => pair.oldBrier)),
    newBrier: meanOrNull(pairs.map((pair) => pair.brier)),
    newVsOld: pairs.length === 0 ? null : newVsOld(),
  };
}

function scoresOf(duel: Duel, sweep: PublicSweep): (Difference & { oldBrier: number; brier: number })[] {
  const markets = scoredMarketsOf(sweep);
  const forecastsBy = (agent: string): ScoredForecast[] =>
    sweep.runs.filter((run) => run.agent === agent).flatMap((run) => scoredForecastsOf(run, markets));
  const oldScores = new Map(forecastsBy(duelKey(duel.id, "old")).map(({ position, brier }) => [position, brier]));
  return forecastsBy(duel.agent).flatMap(({ market, position, brier }) => {
    const oldBrier = oldScores.get(position);
    if (oldBrier === undefined) return [];
    return { event: market.event, date: sweep.date, oldBrier, brier, difference: brier - oldBrier };
  });
}
