import { unknownUsage } from "../../../contract/agent.js";
import type { Answer, SweepRun, SweepVoid, SweptMarket } from "../../../contract/records.js";
import { resultsPath } from "../../../record/export-paths.js";
import { seasonAt } from "../../../record/rules/seasons.js";
import type { ResultsJson, SweepVoidJson } from "../../../record/schemas/results.js";
import type { SealedContent } from "../../../record/schemas/sealed.js";
import { groupBy } from "../../../record/stats/aggregate.js";
import type { SealedSweep } from "../../../record/stats/what-counts.js";
import { shown } from "../../base/input/explain-issue.js";
import type { SealedDay } from "./read-seals.js";
import { rebuildResult, toMs, unpublishedListing } from "./rebuild-market.js";

/** Rebuilds a sweep from its sealed file. The results file supplies only what the seal does not hold. */
export function rebuildSweep({ listed, content, results }: SealedDay, seasons: string[]): SealedSweep {
  const where = resultsPath(listed.date);
  if (new Set(results.runs.map((run) => run.agent)).size < results.runs.length)
    throw new Error(`${where} repeats a run`);
  const forecasts = groupBy(content.forecasts, (forecast) => forecast.agent);
  return {
    date: listed.date,
    season: seasonAt(seasons, Date.parse(listed.date)),
    startedAtMs: toMs(results.started_at),
    endedAtMs: toMs(listed.sealed_at),
    markets: content.markets.map((market, index) => rebuildMarket(market, results.markets[index], where)),
    runs: results.runs.map((run) => rebuildRun(run, content, forecasts.get(run.agent) ?? [], where)),
    seal: {
      date: listed.date,
      sha256: listed.sha256,
      previousSha256: content.previous_sha256,
      forecasts: content.forecasts.length,
      sealedAtMs: toMs(listed.sealed_at),
      publishedAtMs: listed.published_at === null ? null : toMs(listed.published_at),
    },
    void: rebuildVoid(results.void),
  };
}

function rebuildVoid(json: SweepVoidJson | undefined): SweepVoid | null {
  return json ? { reason: json.reason, atMs: toMs(json.at) } : null;
}

function rebuildMarket(
  sealed: SealedContent["markets"][number],
  outcome: ResultsJson["markets"][number] | undefined,
  file: string,
): SweptMarket {
  const where = `${file}: market ${shown(sealed.id)}`;
  if (outcome?.market_id !== sealed.id) throw new Error(`${where} is missing or out of order`);
  return {
    market: {
      conditionId: sealed.condition_id,
      id: sealed.id,
      event: sealed.event,
      category: outcome.category,
      question: sealed.question,
      outcomes: sealed.outcomes,
      prices: sealed.prices_at_sweep,
      closesAtMs: Date.parse(sealed.closes),
      ...unpublishedListing,
    },
    status: { state: outcome.state, result: rebuildResult(outcome, sealed.outcomes, where) },
    resolvedBeforeSeal: outcome.resolved_before_seal,
    void: rebuildVoid(outcome.void),
  };
}

function rebuildRun(
  run: ResultsJson["runs"][number],
  content: SealedContent,
  forecasts: SealedContent["forecasts"],
  file: string,
): SweepRun {
  const where = `${file}: the run of ${shown(run.agent)}`;
  const sealed = content.runs.find((each) => each.agent === run.agent);
  if (!sealed) throw new Error(`${where} is not in the sealed file`);
  if ((sealed.status === "ok") !== forecasts.length > 0) {
    throw new Error(`${where} was sealed as ${sealed.status} with ${forecasts.length} forecasts`);
  }
  const given = new Map(forecasts.map((forecast) => [forecast.market_id, forecast.probabilities]));
  const reasons = new Map(run.missed.map((missed) => [missed.market_id, missed.reason]));
  const answerFor = ({ id, outcomes }: SealedContent["markets"][number]): Answer => {
    const probabilities = given.get(id);
    if (probabilities) return { probabilities: outcomes.map((label) => probabilities[label] ?? 0) };
    const missed = reasons.get(id);
    if (missed === undefined) throw new Error(`${where} has neither a forecast nor a miss for market ${shown(id)}`);
    return { missed };
  };
  return {
    runId: 0,
    agent: run.agent,
    name: run.name,
    requestedModel: sealed.requested_model,
    reportedModel: sealed.model,
    modelSwitched: sealed.model_switched,
    cliVersion: run.cli_version,
    cli: null,
    reasoning: null,
    exitCode: null,
    usage: unknownUsage,
    failure: run.cause && { cause: run.cause, detail: "", resetsAtMs: null },
    status: sealed.status,
    timedOut: run.timed_out,
    answers: given.size + reasons.size === 0 ? [] : content.markets.map(answerFor),
    // A seal of format 1 does not hold this.
    selfReported: sealed.status === "infra" && (sealed.self_reported ?? run.self_reported ?? false),
    excused: rebuildVoid(run.excused),
  };
}
