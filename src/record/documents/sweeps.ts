import { hadResolvedBy, resolvedBeforeSeal } from "../../contract/counting.js";
import type { Cause } from "../../contract/failure.js";
import type { SweepRun, SweepVoid } from "../../contract/records.js";
import { fromMicros, roundTo } from "../../contract/units.js";
import { compareText } from "../../text/order.js";
import { seconds } from "../encoding/numbers.js";
import { resultsPath, sealedPath, sweepTranscriptPath } from "../export-paths.js";
import type { ResultsJson, SweepRunJson, SweepVoidJson } from "../schemas/results.js";
import type { SealJson } from "../schemas/sealed.js";
import { groupBy } from "../stats/aggregate.js";
import { scoredForecastsOf, scoredMarketsOf } from "../stats/scored-markets.js";
import type { SealedSweep } from "../stats/what-counts.js";

/** The names that AgentpitBench's site expects for two of the causes. */
const detailOfCause: Partial<Record<Cause, string>> = { login: "auth", "usage-limit": "quota" };

/** The content of sealed.json, newest seal first. */
export function sealListJson(sweeps: SealedSweep[]): SealJson[] {
  return sweeps.toReversed().map(({ date, seal }) => ({
    date,
    sha256: seal.sha256,
    file: sealedPath(date),
    forecasts: seal.forecasts,
    sealed_at: seconds(seal.sealedAtMs),
    previous_sha256: seal.previousSha256,
    published_at: seconds(seal.publishedAtMs),
    results: resultsPath(date),
  }));
}

/** A sweep's results file. With the sealed file, it is enough to recompute every score. */
export function resultsJson(sweep: SealedSweep, rehearsal: boolean): ResultsJson {
  return {
    date: sweep.date,
    sha256: sweep.seal.sha256,
    rehearsal,
    exclusion: sweep.season === null ? "pre-season" : null,
    started_at: seconds(sweep.startedAtMs),
    runs: runsByKey(sweep).map((run) => ({
      ...sweepRunJson(sweep.date, run),
      name: run.name,
      cli_version: run.cliVersion,
      cause: run.status === "infra" ? (run.failure?.cause ?? null) : null,
      timed_out: run.timedOut,
      missed: missedJson(sweep, run),
      self_reported: run.selfReported,
      excused: voidJson(run.excused),
    })),
    markets: marketsJson(sweep),
    void: voidJson(sweep.void),
  };
}

export function runsByKey(sweep: SealedSweep): SweepRun[] {
  return sweep.runs.toSorted((left, right) => compareText(left.agent, right.agent));
}

export function sweepRunJson(date: string, run: SweepRun): SweepRunJson {
  return {
    agent: run.agent,
    status: run.status,
    detail: detailOf(run),
    n: run.answers.filter((answer) => "probabilities" in answer).length,
    model: run.reportedModel,
    transcript: sweepTranscriptPath(date, run.agent),
    requested_model: run.requestedModel,
    model_switched: run.modelSwitched,
  };
}

function detailOf({ status, timedOut, failure }: SweepRun): string | null {
  if (status === "failed") return timedOut ? "time limit" : "no valid forecasts";
  return status === "infra" && failure ? (detailOfCause[failure.cause] ?? failure.cause) : null;
}

function missedJson(sweep: SealedSweep, run: SweepRun): ResultsJson["runs"][number]["missed"] {
  return sweep.markets
    .flatMap(({ market }, position) => {
      const answer = run.answers[position];
      return answer && "missed" in answer ? { market_id: market.id, reason: answer.missed } : [];
    })
    .sort(byMarketId);
}

function marketsJson(sweep: SealedSweep): ResultsJson["markets"] {
  const { publishedAtMs } = sweep.seal;
  const scored = scoredMarketsOf(sweep);
  const crowdScores = new Map(scored.map(({ market, crowdBrier }) => [market.id, roundTo(crowdBrier, 6)]));
  const scores = runsByKey(sweep).flatMap((run) =>
    scoredForecastsOf(run, scored).map(({ market, brier }) => ({ id: market.id, agent: run.agent, brier })),
  );
  const scoresByMarket = groupBy(scores, (score) => score.id);
  return sweep.markets
    .map((swept) => {
      const { market } = swept;
      const { state, result } = swept.status;
      return {
        market_id: market.id,
        condition_id: market.conditionId,
        event: market.event,
        category: market.category,
        state,
        winner: result?.winner ?? null,
        payouts: result?.payoutsMicros.map(fromMicros) ?? null,
        resolved_at: seconds(result?.resolvedAtMs ?? null),
        resolved_before_seal: resolvedBeforeSeal(swept, sweep.seal),
        published_late: publishedAtMs === null ? null : hadResolvedBy(result, publishedAtMs),
        scored: crowdScores.has(market.id),
        crowd_brier: crowdScores.get(market.id) ?? null,
        brier: Object.fromEntries(
          (scoresByMarket.get(market.id) ?? []).map((each) => [each.agent, roundTo(each.brier, 6)]),
        ),
        void: voidJson(swept.void),
      };
    })
    .sort(byMarketId);
}

function voidJson(voided: SweepVoid | null): SweepVoidJson {
  return voided && { reason: voided.reason, at: seconds(voided.atMs) };
}

function byMarketId(left: { market_id: string }, right: { market_id: string }): number {
  return compareText(left.market_id, right.market_id);
}
