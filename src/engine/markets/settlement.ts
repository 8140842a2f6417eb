import type { Market, MarketStatus } from "../../contract/market.js";
import { dayMs, microsPerUnit } from "../../contract/units.js";
import { sleep } from "../core/clock.js";
import type { House } from "../core/context.js";
import { ruleBookOf } from "../core/home-reader.js";
import { queueRedemptions } from "../play/round/orders.js";
import { voidRound } from "../play/round/voids.js";
import type { Resolution } from "../venues/venue.js";

/** Most markets resolve within hours of their close, and a dispute shows as such. */
const overdueAfterMs = 2 * dayMs;

type Times = Record<"nowMs" | "undatedMs" | "giveUpMs", number>;

/** The regular look at every market that has no result yet. */
export async function settleAll(house: House): Promise<void> {
  const { store } = house;
  const blindSealMs = store.facts.get("blindSealMs");
  await settleMarkets(house, store.markets.unsettled(), house.stopping);
  if (blindSealMs !== null) store.facts.set("blindSealMs", null);
}

/** A look that something is waiting for. False if the venue did not answer in time. */
export async function lookForResults(house: House, markets: Market[], limitMs: number): Promise<boolean> {
  const patience = new AbortController();
  const look = settleMarkets(house, markets, patience.signal).then(
    () => true,
    () => false,
  );
  const hasLooked = await Promise.race([look, sleep(house.clock, limitMs, patience.signal).then(() => false)]);
  patience.abort();
  return hasLooked;
}

/** Asks the venue about the markets, and records what has changed. A result is written once. */
async function settleMarkets(house: House, markets: Market[], signal: AbortSignal): Promise<void> {
  if (markets.length === 0) return;
  const resolutions = await house.setup.venue.resolutions(markets, signal);
  signal.throwIfAborted();
  const { store } = house;
  const voidDays = ruleBookOf(house).rules.unresolved_void_days;
  // An answer that names no market at all says more about the venue than about any of them.
  const mayGiveUp = house.clockWatch.isLongSteady() && (resolutions.size > 0 || (await listsAnything(house)));

  const nowMs = house.clock.nowMs();
  // An undated result may be older than a seal that was made without a look, so it is taken to be.
  const undatedMs = store.facts.get("blindSealMs") ?? nowMs;
  const times = { nowMs, undatedMs, giveUpMs: mayGiveUp ? voidDays * dayMs : Infinity };

  const changes = markets.flatMap((market) => {
    const before = store.markets.state(market.conditionId);
    if (before === null || before === "resolved" || before === "void") return [];
    const resolution = resolutions.get(market.conditionId);
    const status = statusFrom(market, resolution, times);
    return status.state === before ? [] : [{ market, status, isCancelled: resolution?.state === "cancelled" }];
  });
  if (changes.length === 0) return;

  house.commit(() => {
    for (const { market, status, isCancelled } of changes) {
      store.markets.setStatus(market.conditionId, status);
      const round = store.rounds.onMarket(market.conditionId);
      if (round && status.result) {
        queueRedemptions(house, round);
        house.log.info({ round: round.id, winner: status.result.winner }, `round ${round.id} settled`);
      }
      if (round && status.state === "void") {
        const reason = isCancelled
          ? "The market was cancelled."
          : `The market was unresolved ${voidDays} days after its close.`;
        voidRound(house, round.id, { cause: "market", reason });
      }
    }
    if (changes.some(({ status }) => status.result || status.state === "void")) house.requestPublication();
  });
}

async function listsAnything(house: House): Promise<boolean> {
  return (await house.feed.listed()).length > 0;
}

function statusFrom(
  market: Market,
  resolution: Resolution | undefined,
  { nowMs, undatedMs, giveUpMs }: Times,
): MarketStatus {
  if (resolution?.state === "resolved") {
    const { payoutsMicros } = resolution;
    const winner = market.outcomes[payoutsMicros.indexOf(microsPerUnit)] ?? null;
    const resolvedAtMs = Math.min(resolution.resolvedAtMs ?? undatedMs, nowMs);
    return { state: "resolved", result: { payoutsMicros, winner, resolvedAtMs } };
  }
  const sinceCloseMs = nowMs - market.closesAtMs;
  if (resolution?.state === "cancelled" || sinceCloseMs >= giveUpMs) return { state: "void", result: null };
  if (resolution?.state === "disputed") return { state: "disputed", result: null };
  if (sinceCloseMs >= overdueAfterMs) return { state: "overdue", result: null };
  const isClosed = resolution ? resolution.state === "closed" : sinceCloseMs >= 0;
  return { state: isClosed ? "waiting" : "open", result: null };
}
