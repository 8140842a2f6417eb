import { unknownUsage } from "../../../contract/agent.js";
import type { Bet, Entry, Round } from "../../../contract/records.js";
import { toMicros } from "../../../contract/units.js";
import { paths } from "../../../record/export-paths.js";
import { type PublicRound, publicRoundOf } from "../../../record/public-record.js";
import { scoreBet } from "../../../record/rules/scoring.js";
import { seasonAt } from "../../../record/rules/seasons.js";
import type { EntryJson, RoundJson } from "../../../record/schemas/rounds.js";
import { shown } from "../../base/input/explain-issue.js";
import { rebuildResult, toMs, unpublishedListing } from "./rebuild-market.js";

/** Rebuilds a round from its fills and its result. No published score is read. */
export function rebuildRound(json: RoundJson, seasons: string[]): PublicRound {
  const where = `${paths.rounds}: round ${json.round_id}`;
  const { outcomes } = json;
  if (json.prices_at_start.length !== outcomes.length) throw new Error(`${where} lacks one price for each outcome`);
  if (json.state === "void" && json.void === null) throw new Error(`${where} is void without a cause`);
  const result = rebuildResult(json, outcomes, where);
  const startedAtMs = toMs(json.started_at);
  const round: Round = {
    id: json.round_id,
    kind: json.kind,
    season: seasonAt(seasons, startedAtMs),
    state: json.state,
    market: {
      ...unpublishedListing,
      conditionId: json.condition_id,
      id: json.market_id,
      slug: json.slug,
      event: json.event,
      category: json.category,
      question: json.question,
      outcomes,
      prices: json.prices_at_start,
      closesAtMs: Date.parse(json.end_date),
      link: json.market_link,
    },
    status: { state: result ? "resolved" : "open", result },
    stakeMicros: toMicros(json.stake),
    sweptBefore: json.swept_before,
    startedAtMs,
    endedAtMs: typeof json.ended_at === "number" ? toMs(json.ended_at) : null,
    void: json.void && { ...json.void, atMs: toMs(json.resolved_at ?? 0) },
    entries: json.entries.map((entry): Entry => {
      const bet = rebuildBet(entry, where);
      return {
        runId: 0,
        agent: entry.agent,
        name: entry.name,
        requestedModel: entry.model_requested ?? "",
        reportedModel: entry.model_reported,
        modelSwitched: entry.model_switched ?? false,
        cliVersion: entry.cli_version,
        cli: null,
        reasoning: null,
        exitCode: null,
        usage: unknownUsage,
        failure: null,
        exitReason: entry.exit_reason,
        bet,
        score: result && scoreBet(bet, outcomes, result),
      };
    }),
  };
  return publicRoundOf(round, json.salt ?? null);
}

function rebuildBet(entry: EntryJson, round: string): Bet | null {
  const { outcome, confidence, limit_price, shares_filled, stake_filled, orders } = entry;
  if (outcome === null) return null;
  if (confidence === null || limit_price === null || !shares_filled || stake_filled === null || orders === null) {
    throw new Error(`${round}: the bet of ${shown(entry.agent)} lacks its confidence or part of its fill`);
  }
  return {
    outcome,
    confidence,
    rationale: entry.rationale ?? "",
    quote: entry.quote,
    limitMicros: toMicros(limit_price),
    sharesMicros: toMicros(shares_filled),
    costMicros: toMicros(stake_filled),
    orders,
    wallet: entry.wallet,
    transactions: entry.txs.map((transaction) => transaction.hash),
    asks: entry.asks?.map(([price, size]) => ({ priceMicros: toMicros(price), sharesMicros: toMicros(size) })),
    decidedMs: toMs(entry.decided_s ?? 0),
  };
}
