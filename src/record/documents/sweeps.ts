// sealed.json, and each sweep's results file. With its sealed file, that is enough to recompute every score.

import * as z from "zod";
import { hadResolvedBy, resolvedBeforeSeal } from "../../contract/counting.js";
import type { Cause } from "../../contract/failure.js";
import type { Seal } from "../../contract/records.js";
import { roundTo } from "../../contract/units.js";
import type { JsonOf } from "../encoding/encoder.js";
import { dictionary, list, nullable, of, plain, since } from "../encoding/encoder.js";
import { object } from "../encoding/object.js";
import { anyNumber, count, date, flag, hash, oneOf, price, text, textOrNull, time } from "../encoding/values.js";
import { resultsPath, sealedPath, sweepTranscriptPath } from "../export-paths.js";
import { marketFacts, marketStates } from "../facts/market.js";
import type { PublicSweepRun } from "../facts/run.js";
import { sweepRunFacts, sweepVoid } from "../facts/run.js";
import type { PublicSweep, PublicSweptMarket, SweepPlay } from "../facts/sweep.js";
import { closedMarketFacts, sealFacts } from "../facts/sweep.js";
import { fact, viewOf } from "../facts/table.js";
import { releasedKeys } from "../legacy/released-keys.js";
import { isForecast } from "../rules/answers.js";
import { scoredForecastsOf, scoredMarketsOf } from "../stats/scored-markets.js";

/** The names that AgentpitBench's site expects for two of the causes. */
const detailOfCause: Partial<Record<Cause, string>> = { login: "auth", "usage-limit": "quota" };

const listedSeal = object<Seal>()(
  {
    ...viewOf(sealFacts).members,
    file: of(text, (seal) => sealedPath(seal.date)),
    results: of(text, (seal) => resultsPath(seal.date)),
  },
  releasedKeys.seal,
);

/** Newest first. */
export const sealList = of(list(listedSeal), (seals: Seal[]) => seals.toReversed());

export interface RunInSweep {
  sweep: SweepPlay;
  run: PublicSweepRun;
}

const miss = viewOf({ marketId: fact("market_id", text), reason: fact("reason", text) });

export const sweepRunMembers = {
  ...viewOf(sweepRunFacts, "results").under(({ run }: RunInSweep) => run),
  detail: of(textOrNull, ({ run }: RunInSweep) => runDetailOf(run)),
  n: of(count, ({ run }: RunInSweep) => run.answers.filter(isForecast).length),
  transcript: of(text, ({ sweep, run }: RunInSweep) => sweepTranscriptPath(sweep.date, run.agent)),
  missed: of(list(miss), missesOf),
};

export interface MarketInSweep {
  sweep: PublicSweep;
  swept: PublicSweptMarket;
  crowdBrier: number | null;
  /** By agent key. */
  briers: Map<string, number>;
}

const scoreDecimals = 6;

const sweptMarket = object<MarketInSweep>()({
  ...viewOf(marketFacts, "results").under(({ swept }: MarketInSweep) => swept.market),
  state: of(oneOf(marketStates), ({ swept }) => swept.status.state),
  winner: of(textOrNull, ({ swept }) => swept.status.result?.winner ?? null),
  payouts: of(nullable(list(price)), ({ swept }) => swept.status.result?.payoutsMicros ?? null),
  resolved_at: of(nullable(time), ({ swept }) => swept.status.result?.resolvedAtMs ?? null),
  resolved_before_seal: of(flag, ({ swept, sweep }) => resolvedBeforeSeal(swept, sweep.seal)),
  published_late: of(nullable(flag), ({ swept, sweep }) => wasPublishedLate(swept, sweep.seal)),
  scored: of(flag, ({ crowdBrier }) => crowdBrier !== null),
  crowd_brier: of(nullable(anyNumber), ({ crowdBrier }) => crowdBrier),
  brier: of(dictionary(anyNumber), ({ briers }) => [...briers]),
  void: of(since(2, sweepVoid, null), ({ swept }) => swept.void),
  ...viewOf(closedMarketFacts).under(({ swept }: MarketInSweep) => swept),
});

export const resultsDocument = object<{ sweep: PublicSweep; rehearsal: boolean }>()({
  date: of(date, ({ sweep }) => sweep.date),
  sha256: of(hash, ({ sweep }) => sweep.seal.sha256),
  rehearsal: of(flag, ({ rehearsal }) => rehearsal),
  exclusion: of(plain(z.literal("pre-season").nullable()), ({ sweep }) =>
    sweep.season === null ? "pre-season" : null,
  ),
  started_at: of(time, ({ sweep }) => sweep.startedAtMs),
  runs: of(list(object<RunInSweep>()(sweepRunMembers, releasedKeys.sweepRun)), ({ sweep }) => runsIn(sweep)),
  markets: of(list(sweptMarket), ({ sweep }) => marketsIn(sweep)),
  void: of(since(2, sweepVoid, null), ({ sweep }) => sweep.void),
});

export type SealJson = JsonOf<typeof listedSeal>;
export type ResultsJson = JsonOf<typeof resultsDocument>;

export function runsIn(sweep: SweepPlay): RunInSweep[] {
  return sweep.runs.map((run) => ({ sweep, run }));
}

export function runDetailOf({ status, timedOut, cause }: PublicSweepRun): string | null {
  if (status === "failed") return timedOut ? "time limit" : "no valid forecasts";
  return status === "infra" && cause ? (detailOfCause[cause] ?? cause) : null;
}

/** Whether the market had resolved by the time that its seal was first published. Null until that time. */
export function wasPublishedLate({ status }: PublicSweptMarket, { publishedAtMs }: Seal): boolean | null {
  return publishedAtMs === null ? null : hadResolvedBy(status.result, publishedAtMs);
}

export function missesOf({ sweep, run }: RunInSweep): { marketId: string; reason: string }[] {
  return sweep.markets.flatMap(({ market }, position) => {
    const answer = run.answers[position];
    return answer && "missed" in answer ? { marketId: market.id, reason: answer.missed } : [];
  });
}

/** Each market with the scores that it gave, which it has only if it is scored. */
export function marketsIn(sweep: PublicSweep): MarketInSweep[] {
  const scored = scoredMarketsOf(sweep);
  return sweep.markets.map((swept, position) => {
    const own = scored.filter((market) => market.position === position);
    const briers = sweep.runs.flatMap((run) =>
      scoredForecastsOf(run, own).map(({ brier }): [string, number] => [run.agent, roundTo(brier, scoreDecimals)]),
    );
    return {
      sweep,
      swept,
      crowdBrier: own[0] ? roundTo(own[0].crowdBrier, scoreDecimals) : null,
      briers: new Map(briers),
    };
  });
}
