import type { Answer } from "../../contract/records.js";
import { toMs } from "../../contract/units.js";
import { compareText } from "../../text/order.js";
import { shown } from "../../text/shown.js";
import type { SealedContent } from "../documents/sealed-file.js";
import { sealedAtEnd, sealedListing, sealedRun } from "../documents/sealed-file.js";
import type { ResultsJson, SealJson } from "../documents/sweeps.js";
import { resultsPath } from "../export-paths.js";
import { marketFacts } from "../facts/market.js";
import type { PublicSweepRun } from "../facts/run.js";
import { sweepRunFacts, sweepVoid } from "../facts/run.js";
import type { PublicSweep, PublicSweptMarket } from "../facts/sweep.js";
import { closedMarketFacts, sealFacts } from "../facts/sweep.js";
import { viewOf } from "../facts/table.js";
import type { Format } from "../formats.js";
import { seasonAt } from "../rules/seasons.js";
import { groupBy } from "../stats/aggregate.js";
import { readResult } from "./result.js";

/** One sweep as it is published: its line in sealed.json, its sealed file and its results file. */
export interface SealedDay {
  listed: SealJson;
  content: SealedContent;
  /** The format of the sealed file, which may be older than the export's. */
  format: Format;
  results: ResultsJson;
}

const seal = viewOf(sealFacts);
const resultsMarket = viewOf(marketFacts, "results");
const closedMarket = viewOf(closedMarketFacts);
const resultsRun = viewOf(sweepRunFacts, "results");

/** Reads a sweep from its sealed file. The results file supplies only what the seal does not hold. */
export function readSweep({ listed, content, results }: SealedDay, seasons: string[]): PublicSweep {
  const where = resultsPath(listed.date);
  if (new Set(results.runs.map((run) => run.agent)).size < results.runs.length)
    throw new Error(`${where} repeats a run`);
  const forecasts = groupBy(content.forecasts, (forecast) => forecast.agent);
  return {
    date: listed.date,
    season: seasonAt(seasons, Date.parse(listed.date)),
    startedAtMs: toMs(results.started_at),
    void: sweepVoid.read(results.void ?? null),
    markets: content.markets.map((market, index) => readMarket(market, results.markets[index], where)),
    runs: results.runs
      .map((run) => readRun(run, content, forecasts.get(run.agent) ?? [], where))
      .sort((left, right) => compareText(left.agent, right.agent)),
    seal: { ...seal.read(listed), previousSha256: content.previous_sha256, forecasts: content.forecasts.length },
  };
}

function readMarket(
  sealed: SealedContent["markets"][number],
  outcome: ResultsJson["markets"][number] | undefined,
  file: string,
): PublicSweptMarket {
  const where = `${file}: market ${shown(sealed.id)}`;
  if (outcome?.market_id !== sealed.id) throw new Error(`${where} is missing or out of order`);
  return {
    market: { ...resultsMarket.read(outcome), ...sealedListing.read(sealed) },
    ...sealedAtEnd.read(sealed),
    ...closedMarket.read(outcome),
    status: { state: outcome.state, result: readResult(outcome, sealed.outcomes, where) },
    resolvedBeforeSeal: outcome.resolved_before_seal,
    void: sweepVoid.read(outcome.void ?? null),
  };
}

function readRun(
  run: ResultsJson["runs"][number],
  content: SealedContent,
  forecasts: SealedContent["forecasts"],
  file: string,
): PublicSweepRun {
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
  // Where an older seal lacks a fact, the results file has it.
  const facts = { ...resultsRun.read(run), ...sealedRun.read({ ...run, ...sealed }) };
  const isLost = facts.status === "infra";
  return {
    ...facts,
    cause: isLost ? facts.cause : null,
    selfReported: isLost && facts.selfReported,
    answers: given.size + reasons.size === 0 ? [] : content.markets.map(answerFor),
  };
}
