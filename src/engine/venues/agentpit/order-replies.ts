import * as z from "zod";
import type { OrderResult } from "../../../contract/orders.js";
import { toMicros } from "../../../contract/units.js";
import { quotable, type Reply } from "../../base/http/http-reply.js";
import { decimal, orNull } from "../wire.js";
import { minBalanceTokens } from "./accounts.js";

const filledSchema = z.object({
  success: z.literal(true),
  takingAmount: decimal.pipe(z.number().positive().max(1e9)),
  makingAmount: decimal.pipe(z.number().max(1e9)),
  transactionsHashes: orNull(z.array(z.string().max(200))),
});
const unsettledSchema = z.object({ success: z.literal(false), errorMsg: orNull(z.string()) });

/**
 * The order's result, if the reply settles it for every request sent under its idempotency key, and otherwise null.
 * The exchange looks the key up before any check that answers 400, so a 400 means that the key is unused.
 */
export function resultForKey({ status, body, reason }: Reply, apiKey: string): OrderResult | null {
  if (status === 400 && reason !== "") {
    if (asksTooMuchCash(reason))
      return { state: "empty", reason: "The exchange cannot set aside enough at that limit. Give a lower max_price." };
    const agentMayRetry = /^(no orders found to match|order is too small)/.test(reason);
    return agentMayRetry ? { state: "empty", reason } : { state: "failed", reason, retry: false };
  }
  if (status !== 200) return null;
  const unsettled = unsettledSchema.safeParse(body).data;
  if (unsettled)
    return { state: "failed", reason: quotable(unsettled.errorMsg || "settlement failed", apiKey), retry: true };
  const filled = filledSchema.safeParse(body).data;
  if (!filled) return null;
  const fill = {
    sharesMicros: toMicros(filled.takingAmount),
    costMicros: toMicros(filled.makingAmount),
    wallet: null,
    transactions: filled.transactionsHashes ?? [],
  };
  return { state: "filled", fill };
}

/**
 * The result of a refusal that proves that this one request bought nothing, or null. Most 5xx replies prove nothing,
 * because a proxy can send one after a fill.
 */
export function resultForRequest({ status, reason }: Reply): OrderResult | null {
  const outOfGas = status === 503 && reason.startsWith("the platform's gas wallet");
  const isRefused = status >= 300 && status < 500 && status !== 408;
  if (!outOfGas && !isRefused) return null;
  return { state: "failed", reason: `HTTP ${status}${reason && ` (${reason})`}`, retry: outOfGas };
}

/**
 * The exchange sets aside the size times the limit. If a sound account cannot cover that, the agent's own limit is the
 * cause, and must not void the round.
 */
function asksTooMuchCash(reason: string): boolean {
  return Number(/^need \d+ apUSD, have (\d+)/.exec(reason)?.[1]) >= toMicros(minBalanceTokens);
}
