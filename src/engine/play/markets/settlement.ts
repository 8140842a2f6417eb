import { isDeepStrictEqual } from "node:util";
import type { SettleSummary } from "../../../contract/answers.js";
import { hadResolvedBy } from "../../../contract/counting.js";
import { isSettled, type Market, type MarketStatus } from "../../../contract/market.js";
import { dayMs, microsPerUnit } from "../../../contract/units.js";
import type { CodedVoid } from "../../../record/codes/void-codes.js";
import { notFound } from "../../../text/nearest.js";
import { shown } from "../../../text/shown.js";
import { ruleBookOf } from "../../store/home-reader.js";
import type { MarketClose } from "../../store/prices.js";
import { requestPublication } from "../../store/request-publication.js";
import type { Store } from "../../store/store.js";
import type { Resolution } from "../../venues/venue.js";
import type { ClockWatch } from "../health/clock-watch.js";
import { queueRedemptions } from "../round/orders.js";
import { voidRound } from "../round/voids.js";
import type { ServiceContext } from "../service-context.js";
import { answerWithin } from "./answer-within.js";
import { onlyMarket } from "./candidates.js";
import { recordClosings } from "./closing.js";
import { recordCorrection } from "./corrections.js";
import { nearestName } from "./find-story-market.js";
import { beganAfterResult } from "./late-rounds.js";
import type { MarketFeed } from "./market-feed.js";

/** Most markets resolve within hours of their close, and a dispute shows as such. */
const overdueAfterMs = 2 * dayMs;

const hourlyRechecksForMs = 3 * dayMs;
/** The ages at which a result is checked once more. Each has its own hour, which spreads the requests. */
const lateRecheckDays = [7, 14, 21, 28, 30];
/** A check that fell due while no engine ran is made up for this long. */
const makeUpForMs = 30 * dayMs;

export interface SettlementContext extends ServiceContext {
  readonly feed: MarketFeed;
  readonly clockWatch: ClockWatch;
}

interface Times {
  nowMs: number;
  /** The time that is given to a result which the venue does not date. */
  undatedMs(): number;
  /** A clock that is behind the market's own play says nothing of when a result came. */
  isClockBehind(): boolean;
  /** How long after its close a market is given up. */
  giveUpMs: number;
}

interface Change {
  market: Market;
  before: MarketStatus;
  status: MarketStatus;
  resolution: Resolution | undefined;
}

/** Polls every market that has no result yet, and with `rechecks` also the results that are due another check. */
export async function settleAll(context: SettlementContext, rechecks: boolean): Promise<SettleSummary> {
  const { store } = context;
  const nowMs = context.clock.nowMs();
  const blindSealMs = store.facts.get("blindSealMs");
  const recent = rechecks ? store.markets.settledBetween(nowMs - hourlyRechecksForMs, Number.MAX_SAFE_INTEGER) : [];
  const late = rechecks ? dueForLateRecheck(store, nowMs) : [];
  const awaited = store.markets.unsettled();
  const markets = new Map([...awaited, ...recent, ...late].map((each) => [each.conditionId, each]));
  const summary = await settleAndCount(context, [...markets.values()], awaited.length);
  if (blindSealMs !== null) store.facts.set("blindSealMs", null);
  if (late.length > 0) store.facts.set("lateRecheckAtMs", nowMs);
  return summary;
}

/** Polls one market of the record, whatever the age of its result. */
export async function settleNamed(context: SettlementContext, name: string): Promise<SettleSummary> {
  const named = context.store.markets.named(name);
  if (named.length === 0)
    throw notFound(`No round or sweep has a market ${shown(name)}.`, await nearestName(context.store, [], name));
  const market = onlyMarket(named, name);
  return settleAndCount(context, [market], isSettled(context.store.markets.state(market.conditionId)) ? 0 : 1);
}

/** The markets whose result has reached one of the ages since the last such check. */
function dueForLateRecheck({ facts, markets }: Store, nowMs: number): Market[] {
  const lastMs = facts.get("lateRecheckAtMs") ?? 0;
  // A check that is dated ahead was made on a wrong clock.
  const sinceMs = Math.max(lastMs > nowMs ? 0 : lastMs, nowMs - makeUpForMs);
  return lateRecheckDays.flatMap((days) => markets.settledBetween(sinceMs - days * dayMs, nowMs - days * dayMs));
}

async function settleAndCount(context: SettlementContext, markets: Market[], awaited: number): Promise<SettleSummary> {
  const changes = await settleMarkets(context, markets, context.lifecycle.stopping);
  const corrected = changes.filter(({ before }) => isSettled(before.state)).length;
  const settled = changes.filter(({ before, status }) => !isSettled(before.state) && isSettled(status.state)).length;
  return { awaited, rechecked: markets.length - awaited, settled, corrected };
}

/** A poll that a seal or the operator is waiting for. False if the venue did not answer in time. */
export async function pollForResults(context: SettlementContext, markets: Market[], limitMs: number): Promise<boolean> {
  const awaited = markets.filter(({ conditionId }) => !isSettled(context.store.markets.state(conditionId)));
  return (await answerWithin(context.clock, limitMs, (signal) => settleMarkets(context, awaited, signal))) !== null;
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
  const mayGiveUp =
    context.clockWatch.isLongSteady() && (resolutions.size > 0 || (await context.feed.listed()).length > 0);

  const nowMs = context.clock.nowMs();
  const giveUpMs = mayGiveUp ? voidDays * dayMs : Infinity;
  const timesOf = ({ conditionId }: Market): Times => {
    const isClockBehind = (): boolean =>
      clockVerdict === "behind-play" || nowMs < store.markets.playedAtMs(conditionId);
    return {
      nowMs,
      undatedMs: () => undatedResultMs(store, conditionId, nowMs, isClockBehind()),
      isClockBehind,
      giveUpMs,
    };
  };

  const changes = markets.flatMap((market, index): Change[] => {
    const before = store.markets.status(market.conditionId);
    const resolution = resolutions.get(market.conditionId);
    if (before === null) return [];
    if (isSettled(before.state)) {
      // If another poll has settled the market meanwhile, this reply may be the older one.
      const mayBeStale = before.state !== statesAtAsking[index];
      // The rules void a market that had no result in time, whatever comes later. A cancellation can be corrected.
      const wasGivenUp =
        before.state === "void" &&
        (store.markets.awaitedUntilMs(market.conditionId) ?? nowMs) - market.closesAtMs >= voidDays * dayMs;
      // A venue also says `closed` when it cannot show a result just now.
      if (mayBeStale || wasGivenUp || !resolution || resolution.state === "closed") return [];
    }
    const status = statusFrom(market, resolution, timesOf(market));
    return isChange(store, market, before, status) ? [{ market, before, status, resolution }] : [];
  });
  if (changes.length === 0) return [];
  context.commit(() => {
    if (clockVerdict === "trusted") recordClosings(context, closesOf(store, changes, nowMs));
    for (const change of changes) recordChange(context, change, voidDays);
    if (changes.some(({ before, status }) => isSettled(before.state) || isSettled(status.state)))
      requestPublication(context, "result");
  });
  return changes;
}

/** An undated result keeps the time at which one was first seen, through any correction. */
function undatedResultMs(
  { markets, facts }: Store,
  conditionId: string,
  nowMs: number,
  isClockBehind: boolean,
): number {
  const firstMs = markets.firstResolvedAtMs(conditionId);
  if (firstMs !== null) return firstMs;
  const [playedAtMs, blindSealMs] = [markets.playedAtMs(conditionId), facts.get("blindSealMs")];
  // If the venue was down at sealing, assume that the result came before the seal, unless play has since found it open.
  if (blindSealMs !== null && playedAtMs <= blindSealMs) return blindSealMs;
  // A clock that is behind must not date a result before the play that saw the market open.
  return isClockBehind ? Math.max(nowMs, playedAtMs + 1) : nowMs;
}

/** A venue's sources can differ on a result's time, which matters only if it moves across the market's play. */
function isChange(store: Store, { conditionId }: Market, before: MarketStatus, after: MarketStatus): boolean {
  const [was, is] = [before.result, after.result];
  if (before.state !== after.state || !isDeepStrictEqual(was?.payoutsMicros, is?.payoutsMicros)) return true;
  if (was?.resolvedAtMs === is?.resolvedAtMs) return false;
  const playedAtMs = store.markets.playedAtMs(conditionId);
  return hadResolvedBy(was, playedAtMs) !== hadResolvedBy(is, playedAtMs);
}

/**
 * A result can come before any look at prices has found its market closed. The venue's own time counts here, because
 * the recorded one may have been put earlier, to the engine's clock or to a seal that the venue was down for.
 */
function closesOf({ prices }: Store, changes: Change[], nowMs: number): MarketClose[] {
  return changes.flatMap(({ market: { conditionId, closesAtMs }, resolution }) => {
    if (resolution?.state !== "resolved") return [];
    const dueMs = prices.closesAtMs(conditionId) ?? closesAtMs;
    return { conditionId, closedAtMs: Math.min(dueMs, resolution.resolvedAtMs ?? nowMs) };
  });
}

function recordChange(
  context: SettlementContext,
  { market, before, status, resolution }: Change,
  voidDays: number,
): void {
  const { store } = context;
  // The days of checking count from this time, so a clock that is behind must not set it.
  const earliestMs = status.result?.resolvedAtMs ?? store.markets.playedAtMs(market.conditionId);
  store.markets.setStatus(market.conditionId, status, Math.max(context.clock.nowMs(), earliestMs));
  if (isSettled(before.state)) recordCorrection(context, market, before, status);
  const round = store.rounds.onMarket(market.conditionId);
  if (!round) return;
  if (status.result) {
    queueRedemptions(context, round);
    context.log.info({ round: round.id, winner: status.result.winner }, `round ${round.id} settled`);
  }
  const voidFor = (grounds: CodedVoid): void => voidRound(context, round.id, grounds);
  if (resolution?.state === "cancelled") voidFor({ code: "market_cancelled", params: {} });
  else if (status.state === "void") voidFor({ code: "market_unresolved", params: { days: voidDays } });
  else if (beganAfterResult(store, round)) voidFor({ code: "market_resolved_early", params: {} });
}

function statusFrom(
  market: Market,
  resolution: Resolution | undefined,
  { nowMs, undatedMs, isClockBehind, giveUpMs }: Times,
): MarketStatus {
  if (resolution?.state === "resolved") {
    const { payoutsMicros } = resolution;
    const winner = market.outcomes[payoutsMicros.indexOf(microsPerUnit)] ?? null;
    const datedMs = resolution.resolvedAtMs ?? undatedMs();
    const resolvedAtMs = datedMs > nowMs && !isClockBehind() ? nowMs : datedMs;
    return { state: "resolved", result: { payoutsMicros, winner, resolvedAtMs } };
  }
  const sinceCloseMs = nowMs - market.closesAtMs;
  if (resolution?.state === "cancelled" || sinceCloseMs >= giveUpMs) return { state: "void", result: null };
  if (resolution?.state === "disputed") return { state: "disputed", result: null };
  if (sinceCloseMs >= overdueAfterMs) return { state: "overdue", result: null };
  const isClosed = resolution ? resolution.state === "closed" : sinceCloseMs >= 0;
  return { state: isClosed ? "waiting" : "open", result: null };
}
