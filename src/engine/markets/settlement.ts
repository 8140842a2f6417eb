import type { Market, MarketStatus } from "../../contract/market.js";
import { dayMs, microsPerUnit } from "../../contract/units.js";
import { sleep } from "../core/clock.js";
import { requestPublication } from "../core/context.js";
import { ruleBookOf } from "../core/home-reader.js";
import type { ServiceContext } from "../core/service-context.js";
import type { ClockWatch } from "../health/clock-watch.js";
import { queueRedemptions } from "../play/round/orders.js";
import { type VoidContext, voidRound } from "../play/round/voids.js";
import type { Resolution } from "../venues/venue.js";
import type { MarketFeed } from "./market-feed.js";

/** Most markets resolve within hours of their close, and a dispute shows as such. */
const overdueAfterMs = 2 * dayMs;

export interface SettlementContext extends ServiceContext, VoidContext {
  readonly feed: MarketFeed;
  readonly clockWatch: ClockWatch;
}

interface Times {
  nowMs: number;
  /** The time that is given to a result which the venue does not date. */
  undatedMs: number;
  /** No result is dated later. */
  latestMs: number;
  /** How long after its close a market is given up. */
  giveUpMs: number;
}

/** The regular poll of every market that has no result yet. */
export async function settleAll(context: SettlementContext): Promise<void> {
  const { store } = context;
  const blindSealMs = store.facts.get("blindSealMs");
  await settleMarkets(context, store.markets.unsettled(), context.lifecycle.stopping);
  if (blindSealMs !== null) store.facts.set("blindSealMs", null);
}

/** A poll that a seal or the operator is waiting for. False if the venue did not answer in time. */
export async function pollForResults(context: SettlementContext, markets: Market[], limitMs: number): Promise<boolean> {
  const patience = new AbortController();
  const poll = settleMarkets(context, markets, patience.signal).then(
    () => true,
    () => false,
  );
  const hasAnswered = await Promise.race([poll, sleep(context.clock, limitMs, patience.signal).then(() => false)]);
  patience.abort();
  return hasAnswered;
}

/** Asks the venue about the markets, and records what has changed. A result is written once. */
async function settleMarkets(context: SettlementContext, markets: Market[], signal: AbortSignal): Promise<void> {
  if (markets.length === 0) return;
  const resolutions = await context.setup.venue.resolutions(markets, signal);
  signal.throwIfAborted();
  const { store } = context;
  const voidDays = ruleBookOf(context).rules.unresolved_void_days;
  // An empty reply may be the venue's fault, so no market is given up unless the venue lists something.
  const clockVerdict = context.clockWatch.review();
  const mayGiveUp = context.clockWatch.isLongSteady() && (resolutions.size > 0 || (await listsAnything(context)));

  const nowMs = context.clock.nowMs();
  const blindSealMs = store.facts.get("blindSealMs");
  const giveUpMs = mayGiveUp ? voidDays * dayMs : Infinity;
  const timesOf = ({ conditionId }: Market): Times => {
    // If the venue was down at sealing, assume that an undated result came before the seal.
    if (clockVerdict !== "behind-play") return { nowMs, undatedMs: blindSealMs ?? nowMs, latestMs: nowMs, giveUpMs };
    // A clock that is behind must not date a result before the play that saw the market open.
    const undatedMs = blindSealMs ?? Math.max(nowMs, store.markets.playedAtMs(conditionId) + 1);
    return { nowMs, undatedMs, latestMs: Infinity, giveUpMs };
  };

  const changes = markets.flatMap((market) => {
    const before = store.markets.state(market.conditionId);
    if (before === null || before === "resolved" || before === "void") return [];
    const resolution = resolutions.get(market.conditionId);
    const status = statusFrom(market, resolution, timesOf(market));
    return status.state === before ? [] : [{ market, status, isCancelled: resolution?.state === "cancelled" }];
  });
  if (changes.length === 0) return;

  context.commit(() => {
    for (const { market, status, isCancelled } of changes) {
      store.markets.setStatus(market.conditionId, status, nowMs);
      const round = store.rounds.onMarket(market.conditionId);
      if (round && status.result) {
        queueRedemptions(context, round);
        context.log.info({ round: round.id, winner: status.result.winner }, `round ${round.id} settled`);
      }
      if (round && status.state === "void") {
        const reason = isCancelled
          ? "The market was cancelled."
          : `The market was unresolved ${voidDays} days after its close.`;
        voidRound(context, round.id, { cause: "market", reason });
      }
    }
    if (changes.some(({ status }) => status.result || status.state === "void")) requestPublication(context);
  });
}

async function listsAnything(context: SettlementContext): Promise<boolean> {
  return (await context.feed.listed()).length > 0;
}

function statusFrom(
  market: Market,
  resolution: Resolution | undefined,
  { nowMs, undatedMs, latestMs, giveUpMs }: Times,
): MarketStatus {
  if (resolution?.state === "resolved") {
    const { payoutsMicros } = resolution;
    const winner = market.outcomes[payoutsMicros.indexOf(microsPerUnit)] ?? null;
    const resolvedAtMs = Math.min(resolution.resolvedAtMs ?? undatedMs, latestMs);
    return { state: "resolved", result: { payoutsMicros, winner, resolvedAtMs } };
  }
  const sinceCloseMs = nowMs - market.closesAtMs;
  if (resolution?.state === "cancelled" || sinceCloseMs >= giveUpMs) return { state: "void", result: null };
  if (resolution?.state === "disputed") return { state: "disputed", result: null };
  if (sinceCloseMs >= overdueAfterMs) return { state: "overdue", result: null };
  const isClosed = resolution ? resolution.state === "closed" : sinceCloseMs >= 0;
  return { state: isClosed ? "waiting" : "open", result: null };
}
