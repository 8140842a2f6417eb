import * as z from "zod";
import type { Fill, Order } from "../../../contract/orders.js";
import { hourMs, secondMs, toMicros } from "../../../contract/units.js";
import type { Http } from "../../base/http/http.js";
import { decimal, orNull, price, rowsOf } from "../wire.js";

/** How far the exchange's clock may be behind this machine's. */
const clockSkewMs = hourMs;

/** One unreadable row fails the whole reply, since that row could be the fill. */
const tradesSchema = z.object({
  data: rowsOf(
    z.object({
      asset_id: z.string(),
      side: z.string(),
      size: decimal,
      price,
      status: z.string(),
      match_time: decimal,
      transaction_hash: orNull(z.string().min(1).max(200)),
    }),
  ),
});

/**
 * An order's fill according to the account's trades, or null if it bought nothing.
 * A trade on another side buys no shares, so by itself it gives a fill of nothing, which fits no order.
 * Trades carry no idempotency key, but an account buys a market's outcome only once.
 * Their price is rounded, so the cost can be out by half a millionth a share.
 */
export async function fillFromTrades(
  http: Http,
  order: Order,
  apiKey: string,
  signal: AbortSignal,
): Promise<Fill | null> {
  const token = order.market.tokens[order.outcomeIndex] ?? "";
  const afterSeconds = Math.floor((order.createdAtMs - clockSkewMs) / secondMs);
  const query = Object.entries({ asset_id: token, after: String(afterSeconds) });
  const { data } = await http.read({ path: "data/trades", query, apiKey, signal }, tradesSchema);
  const matched = data.filter(
    (trade) => trade.asset_id === token && trade.status !== "FAILED" && trade.match_time > afterSeconds,
  );
  if (matched.length === 0) return null;
  const trades = matched.filter(({ side }) => side === "BUY");
  return {
    sharesMicros: trades.reduce((sum, trade) => sum + toMicros(trade.size), 0),
    costMicros: trades.reduce((sum, trade) => sum + toMicros(trade.size * trade.price), 0),
    wallet: null,
    transactions: trades.flatMap((trade) => trade.transaction_hash ?? []),
  };
}
