import type { Market } from "../../../contract/market.js";
import type { Fill, Order, OrderResult } from "../../../contract/orders.js";
import { dayMs, fromMicros, hourMs, minuteMs, secondMs } from "../../../contract/units.js";
import { valueMicros } from "../../../record/rules/scoring.js";
import type { Call, Http } from "../../base/http/http.js";
import type { Trading } from "../venue.js";
import type { Accounts } from "./accounts.js";
import { lookUp } from "./look-up.js";
import { resultForKey, resultForRequest } from "./order-replies.js";
import { stateSchema } from "./rows.js";
import { fillFromTrades } from "./trades.js";

const priceTickMicros = 1000;
/** The exchange holds a request for up to 60 s while it settles on chain. */
const settlementTimeoutMs = 70 * secondMs;
/** An order in doubt is sent again only up to this age. Later its round is over, so it must not buy. */
const resendWithinMs = 2 * minuteMs;
/**
 * Half of the 24 hours for which the exchange remembers an idempotency key. Sending a forgotten key would buy again.
 */
const keyTrustedForMs = 12 * hourMs;
/** Trades that do not fit their order are asked for again this long. Then the order ends with no bet. */
const misfitAskedForMs = dayMs;
/** The exchange rounds the cost of each match. */
const costRoundingMicros = 100;
const misfitWords = "the exchange reports a fill outside its order";

/** Real orders on Agentpit, from each contestant's own account. */
export class AgentpitTrading implements Trading {
  constructor(
    private readonly http: Http,
    readonly accounts: Accounts,
    private readonly nowMs: () => number,
  ) {}

  async place(order: Order, signal: AbortSignal): Promise<OrderResult> {
    if (order.limitMicros < priceTickMicros) return { state: "empty", reason: "the limit is under the lowest price" };
    return this.withWallet(await this.send(order, "first", signal), order, signal);
  }

  async recover(order: Order, signal: AbortSignal): Promise<OrderResult> {
    const ageMs = this.nowMs() - order.createdAtMs;
    const isFresh = ageMs >= 0 && ageMs < resendWithinMs;
    const result = await (isFresh ? this.send(order, "again", signal) : this.recoverFromTrades(order, ageMs, signal));
    return this.withWallet(result, order, signal);
  }

  async redeem(agent: string, market: Market, signal: AbortSignal): Promise<void> {
    const apiKey = this.accounts.keyOf(agent);
    const [[, row] = []] = await lookUp(this.http, [market], stateSchema, signal);
    if (!row) throw this.http.failure({ path: "markets" }, `${market.conditionId} is not listed`);
    const path = `markets/${row.id}/redeem_position`;
    const call = { path, json: {}, apiKey, atMostOnce: true, timeoutMs: settlementTimeoutMs, signal };
    const reply = await this.http.send(call);
    if (reply.status !== 200 && !reply.reason.startsWith("nothing to claim")) throw this.http.refused(call, reply);
  }

  private async send(order: Order, attempt: "first" | "again", signal: AbortSignal): Promise<OrderResult> {
    const apiKey = this.accounts.keyOf(order.agent);
    const atMostOnce = attempt === "first";
    const call: Call = {
      path: "order",
      json: bodyOf(order),
      apiKey,
      atMostOnce,
      timeoutMs: settlementTimeoutMs,
      signal,
    };
    const reply = await this.http.send(call);
    const result = resultForKey(reply, apiKey) ?? (atMostOnce ? resultForRequest(reply) : null);
    if (result?.state === "filled" && !isWithin(result.fill, order)) throw this.http.failure(call, misfitWords);
    if (result) return result;
    throw reply.status === 200
      ? this.http.failure(call, "the reply does not say what was bought")
      : this.http.refused(call, reply);
  }

  /**
   * Learns an old order's result from the account's trades. It is sent again only if it filled, to get the exact cost.
   */
  private async recoverFromTrades(order: Order, ageMs: number, signal: AbortSignal): Promise<OrderResult> {
    const fill = await fillFromTrades(this.http, order, this.accounts.keyOf(order.agent), signal);
    if (!fill) return { state: "failed", reason: "the exchange has no trade for this order", retry: false };
    if (!isWithin(fill, order)) {
      if (ageMs < misfitAskedForMs) throw this.http.failure({ path: "data/trades" }, misfitWords);
      return { state: "failed", reason: misfitWords, retry: false };
    }
    const isKeyKnown = ageMs >= 0 && ageMs < keyTrustedForMs;
    const exact = isKeyKnown ? await this.send(order, "again", signal).catch(() => null) : null;
    return exact?.state === "filled" ? exact : { state: "filled", fill };
  }

  private async withWallet(result: OrderResult, order: Order, signal: AbortSignal): Promise<OrderResult> {
    if (result.state !== "filled") return result;
    return { state: "filled", fill: { ...result.fill, wallet: await this.accounts.walletOf(order.agent, signal) } };
  }
}

/** Whether the order could have made that fill: at most its shares, at a price from one tick up to its limit. */
function isWithin({ sharesMicros, costMicros }: Fill, order: Order): boolean {
  if (sharesMicros <= 0 || sharesMicros > order.sharesMicros || costMicros <= 0) return false;
  return (
    costMicros >= valueMicros(sharesMicros, priceTickMicros) - costRoundingMicros &&
    costMicros <= valueMicros(sharesMicros, order.limitMicros) + costRoundingMicros
  );
}

function bodyOf(order: Order): Record<string, string | undefined> {
  return {
    token_id: order.market.tokens[order.outcomeIndex],
    side: "BUY",
    // Rounded down to the price tick. The exchange would round to the nearest tick, which could exceed the limit.
    price: String(fromMicros(order.limitMicros - (order.limitMicros % priceTickMicros))),
    size: String(fromMicros(order.sharesMicros)),
    // Fill and kill: immediate-or-cancel. An order of no type would rest on the book.
    order_type: "FAK",
    client_order_id: order.key,
  };
}
