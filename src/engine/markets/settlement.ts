import { isDeepStrictEqual } from "node:util";
import { isSettled, type Market, type MarketStatus } from "../../contract/market.js";
import type { SettleSummary } from "../../contract/operations.js";
import { dayMs, microsPerUnit } from "../../contract/units.js";
import { sleep } from "../core/clock.js";
import { requestPublication } from "../core/context.js";
import { ruleBookOf } from "../core/home-reader.js";
import type { ServiceContext } from "../core/service-context.js";
import type { ClockWatch } from "../health/clock-watch.js";
import { queueRedemptions } from "../play/round/orders.js";
import { type VoidContext, voidRound } from "../play/round/voids.js";
import type { Resolution } from "../venues/venue.js";
import { recordCorrection } from "./corrections.js";
import { beganAfterResult } from "./late-rounds.js";
import type { MarketFeed } from "./market-feed.js";

/** Most markets resolve within hours of their close, and a dispute shows as such. */
const overdueAfterMs = 2 * dayMs;

const recheckForMs = 3 * dayMs;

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

interface Change {
  market: Market;
  before: MarketStatus;
  status: MarketStatus;
  resolution: Resolution | undefined;
}

/** Polls every market that has no result yet, and with `rechecks` also those whose result is under three days old. */
export async function settleAll(context: SettlementContext, rechecks: boolean): Promise<SettleSummary> {
  const { store } = context;
  const blindSealMs = store.facts.get("blindSealMs");
  const awaited = store.markets.unsettled();
  const recent = rechecks ? store.markets.settledSince(context.clock.nowMs() - recheckForMs) : [];
  const changes = await settleMarkets(context, [...awaited, ...recent], context.lifecycle.stopping);
  if (blindSealMs !== null) store.facts.set("blindSealMs", null);
  const corrected = changes.filter(({ before }) => isSettled(before.state)).length;
  const settled = changes.filter(({ before, status }) => !isSettled(before.state) && isSettled(status.state)).length;
  return { awaited: awaited.length, rechecked: recent.length, settled, corrected };
}

/** A poll that a seal or the operator is waiting for. False if the venue did not answer in time. */
export async function pollForResults(context: SettlementContext, markets: Market[], limitMs: number): Promise<boolean> {
  const patience = new AbortController();
  const awaited = markets.filter(({ conditionId }) => !isSettled(context.store.markets.state(conditionId)));
  const poll = settleMarkets(context, awaited, patience.signal).then(
    () => true,
    () => false,
  );
  const hasAnswered = await Promise.race([poll, sleep(context.clock, limitMs, patience.signal).then(() => false)]);
  patience.abort();
  return hasAnswered;
}

/** Asks the venue about the markets, and records what has changed. */
async function settleMarkets(context: SettlementContext, markets: Market[], signal: AbortSignal): Promise<Change[]> {
  if (markets.length === 0) return [];
  const statesAtAsking = markets.map(({ conditionId }) => context.store.markets.state(conditionId));
  const resolutions = await context.setup.venue.resolutions(markets, signal);
  signal.throwIfAborted();
  const { store } = context;
  const voidDays = ruleBookOf(context).rules.unresolved_void_days;
  // An empty reply may be the venue's fault, so no market is given up unless the venue lists something.
  const clockVerdict = context.clockWatch.review();
  const mayGiveUp = context.clockWatch.isLongSteady() && (resolutions.size > 0 || (await listsAnything(context)));

  const nowMs = context.clock.nowMs();
  const giveUpMs = mayGiveUp ? voidDays * dayMs : Infinity;
  const blindSealMs = store.facts.get("blindSealMs");
  const timesOf = ({ conditionId }: Market, { result }: MarketStatus): Times => {
    const isBehind = clockVerdict === "behind-play";
    const playedAtMs = isBehind || blindSealMs !== null ? store.markets.playedAtMs(conditionId) : 0;
    // If the venue was down at sealing, assume that an undated result came before the seal, unless play has since
    // found the market open. Nor may a clock that is behind date a result before that play.
    const blindMs = blindSealMs !== null && playedAtMs <= blindSealMs ? blindSealMs : null;
    const undatedMs = result?.resolvedAtMs ?? blindMs ?? Math.max(nowMs, isBehind ? playedAtMs + 1 : 0);
    return { nowMs, undatedMs, latestMs: isBehind ? Infinity : nowMs, giveUpMs };
  };

  const changes = markets.flatMap((market, index): Change[] => {
    const before = store.markets.status(market.conditionId);
    // If another poll has settled the market meanwhile, this reply may be the older one.
    if (before === null || (isSettled(before.state) && before.state !== statesAtAsking[index])) return [];
    const resolution = resolutions.get(market.conditionId);
    const wasGivenUp = before.state === "void" && nowMs - market.closesAtMs >= voidDays * dayMs;
    if (isSettled(before.state) && (!resolution || wasGivenUp)) return [];
    const status = statusFrom(market, resolution, timesOf(market, before));
    const isSame =
      status.state === before.state && isDeepStrictEqual(status.result?.payoutsMicros, before.result?.payoutsMicros);
    return isSame ? [] : [{ market, before, status, resolution }];
  });
  if (changes.length === 0) return [];
  context.commit(() => {
    for (const change of changes) recordChange(context, change, voidDays);
    if (changes.some(({ before, status }) => isSettled(before.state) || isSettled(status.state)))
      requestPublication(context);
  });
  return changes;
}

function recordChange(
  context: SettlementContext,
  { market, before, status, resolution }: Change,
  voidDays: number,
): void {
  const { store } = context;
  store.markets.setStatus(market.conditionId, status, context.clock.nowMs());
  if (isSettled(before.state)) recordCorrection(context, market, before, status);
  const round = store.rounds.onMarket(market.conditionId);
  if (!round) return;
  if (status.result) {
    queueRedemptions(context, round);
    context.log.info({ round: round.id, winner: status.result.winner }, `round ${round.id} settled`);
  }
  const voidFor = (reason: string): void => voidRound(context, round.id, { cause: "market", reason });
  if (resolution?.state === "cancelled") voidFor("The market was cancelled.");
  else if (status.state === "void") voidFor(`The market was unresolved ${voidDays} days after its close.`);
  else if (beganAfterResult(store, round)) voidFor("The market had resolved before the round began.");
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
