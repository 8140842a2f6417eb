// The record with the operator's choices undone. A claim must hold here too, so that no such choice can make one.

import { isDeepStrictEqual } from "node:util";
import type { OperatorVoids, Placed, Standings } from "../../contract/standings.js";
import type { PublicSweep } from "../facts/sweep.js";
import { sumOf } from "./aggregate.js";
import { type ForecastRecord, type Ranking, rankingOf } from "./ranking.js";
import { voidsIn } from "./sweep-voids.js";
import { inSeasonSweeps } from "./what-counts.js";

/** The sweep itself if it has no void or excuse, so that its scores can be used again. */
export function withoutVoids(sweep: PublicSweep): PublicSweep {
  if (voidsIn(sweep).length === 0) return sweep;
  const markets = sweep.markets.map((swept) => ({ ...swept, void: null }));
  return { ...sweep, void: null, markets, runs: sweep.runs.map((run) => ({ ...run, excused: null })) };
}

/** `ranking` is the record's own, and is itself the answer if the operator has voided nothing. */
export function strictRankingOf(record: ForecastRecord, ranking: Ranking): Ranking {
  const { roster, everyContestant, ruleBook, arithmetic } = record;
  const played = inSeasonSweeps(record.sweeps);
  const sweeps = played.map(withoutVoids);
  if (sweeps.every((sweep, index) => sweep === played[index])) return ranking;
  return rankingOf({ roster, everyContestant, ruleBook, arithmetic, sweeps }, ranking);
}

export type VoidsEffect = Pick<Standings, "operatorVoids" | "orderWithoutVoids">;

/** What is said beside the forecast table. It takes no bootstrap, so the site can ask for it without the table. */
export function voidsEffectOf(
  record: ForecastRecord,
  ranking: Ranking,
  strict: Ranking = strictRankingOf(record, ranking),
): VoidsEffect {
  return { operatorVoids: operatorVoidsOf(record.sweeps), orderWithoutVoids: differentOrderOf(ranking, strict) };
}

function operatorVoidsOf(sweeps: readonly PublicSweep[]): OperatorVoids {
  const played = inSeasonSweeps(sweeps);
  return {
    sweeps: played.filter((sweep) => sweep.void).length,
    markets: sumOf(played, ({ markets }) => markets.filter((swept) => swept.void).length),
    excuses: sumOf(played, ({ runs }) => runs.filter((run) => run.excused).length),
  };
}

/** The ranked agents of `strict`, or null if `ranking` has the same ones in the same order. */
function differentOrderOf(ranking: Ranking, strict: Ranking): Placed[] | null {
  const orderOf = ({ forecasters }: Ranking): Placed[] =>
    forecasters.flatMap(({ agent, name, rank }) => (rank === null ? [] : { agent, name }));
  return isDeepStrictEqual(orderOf(ranking), orderOf(strict)) ? null : orderOf(strict);
}
