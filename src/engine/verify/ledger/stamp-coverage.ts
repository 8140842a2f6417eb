import { scoringOf } from "../../../contract/counting.js";
import type { MarketResult } from "../../../contract/market.js";
import { dateOf } from "../../../contract/units.js";
import type { PublicMarket } from "../../../record/facts/market.js";
import type { PublicRecord } from "../../../record/public-record.js";
import { sumOf } from "../../../record/stats/aggregate.js";
import { forecastOf } from "../../../record/stats/scored-markets.js";
import type { StampedShare } from "../verification.js";
import type { CheckedStamps } from "./check-stamps.js";
import type { LedgerState } from "./ledger-state.js";

/** One sweep's scored forecasts, or one resolved round's bets. */
export interface PlayCoverage {
  what: "forecasts" | "bets";
  /** Such as "round 7". */
  name: string;
  date: string;
  total: number;
  /** Those that a stamp shows to be older than their market's close and its result. */
  stamped: number;
}

export interface Evidence {
  state: LedgerState;
  stamps: CheckedStamps;
}

/** `venueDeadlinesMs` has the earlier of each market's close and result at the venue, which the operator cannot move. */
export function stampCoverageOf(
  record: PublicRecord,
  evidence: Evidence | null,
  venueDeadlinesMs: Map<string, number>,
): PlayCoverage[] {
  function isStamped(playSeq: number | undefined, market: PublicMarket, result: MarketResult | null): boolean {
    const { conditionId, closesAtMs } = market;
    const proof = playSeq && evidence?.stamps.covering(playSeq);
    if (!proof || !result) return false;
    // Whatever its date, a result that is inside the stamped ledger was known by then.
    const isInside = evidence?.state.results
      .get(conditionId)
      ?.some(({ seq, state }) => state === "resolved" && seq <= proof.seq);
    return (
      !isInside &&
      proof.latestMs < Math.min(closesAtMs, result.resolvedAtMs, venueDeadlinesMs.get(conditionId) ?? Infinity)
    );
  }

  const sweeps = record.sweeps.map((sweep) => {
    const { date, runs } = sweep;
    const coverage: PlayCoverage = { what: "forecasts", name: `the sweep of ${date}`, date, total: 0, stamped: 0 };
    for (const [position, swept] of sweep.markets.entries()) {
      // The strict reading scores what the operator voided, so a void is no way round a stamp.
      const scoring =
        record.format < 3 ? scoringOf(swept, sweep) : scoringOf({ ...swept, void: null }, { ...sweep, void: null });
      if (scoring !== "scored") continue;
      const forecasts = runs.filter((run) => forecastOf(run, position) !== null).length;
      coverage.total += forecasts;
      if (isStamped(evidence?.state.seals.get(date)?.seq, swept.market, swept.status.result))
        coverage.stamped += forecasts;
    }
    return coverage;
  });
  const rounds = record.rounds
    .filter((round) => round.state === "resolved")
    .map(({ id, entries, market, status, startedAtMs }): PlayCoverage => {
      const total = entries.filter((entry) => entry.bet).length;
      const stamped = isStamped(evidence?.state.ends.get(id)?.seq, market, status.result) ? total : 0;
      return { what: "bets", name: `round ${id}`, date: dateOf(startedAtMs), total, stamped };
    });
  return [...sweeps, ...rounds];
}

export function stampedSharesOf(coverage: PlayCoverage[]): Record<PlayCoverage["what"], StampedShare> {
  const shareOf = (what: PlayCoverage["what"]): StampedShare => {
    const plays = coverage.filter((play) => play.what === what);
    return { stamped: sumOf(plays, (play) => play.stamped), total: sumOf(plays, (play) => play.total) };
  };
  return { forecasts: shareOf("forecasts"), bets: shareOf("bets") };
}
