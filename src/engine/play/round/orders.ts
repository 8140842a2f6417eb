import { randomUUID } from "node:crypto";
import { InfrastructureError, messageOf } from "../../../contract/failure.js";
import type { Order, OrderResult } from "../../../contract/orders.js";
import type { Bet, Round } from "../../../contract/records.js";
import { secondMs } from "../../../contract/units.js";
import { sleep } from "../../base/clock.js";
import type { EngineContext } from "../../store/commit.js";
import type { OrderIntent } from "../../store/orders.js";
import type { Trading } from "../../venues/venue.js";
import type { ServiceContext } from "../service-context.js";

const maxKeys = 3;
const recoveryDelaysMs = [0, 2 * secondMs, 10 * secondMs];

/** Nobody knows yet whether the order filled, so the agent can be given neither a bet nor another try. */
export class OrderInDoubt extends InfrastructureError {}

/** Sends a live order. The intent is in the store first, so that a lost reply or a crash cannot lose the fill. */
export async function sendOrder(
  context: ServiceContext,
  trading: Trading,
  request: Omit<OrderIntent, "order"> & { order: Omit<Order, "key" | "createdAtMs"> },
): Promise<Bet | { refused: string }> {
  for (let keys = 1; ; keys += 1) {
    // Random, because a restored backup would count its rounds up to the same numbers again.
    const key = `pitboss-${request.roundId}-${randomUUID()}`;
    const intent = { ...request, order: { ...request.order, key, createdAtMs: context.clock.nowMs() } };
    context.store.orders.intend(intent);
    const result = await trading
      .place(intent.order, context.lifecycle.closed)
      .catch((error: unknown) => recoverLostReply(context, trading, intent.order, error));
    concludeOrder(context, intent, result);
    if (result.state === "filled") return { ...intent.terms, ...result.fill };
    if (result.state === "empty") return { refused: result.reason };
    if (!result.retry || keys === maxKeys) throw new InfrastructureError("venue", result.reason);
  }
}

/** Settles the orders that a crash or an outage left in doubt. Their rounds are void, but their fills are kept. */
export async function reconcileOrders(context: ServiceContext): Promise<void> {
  const { trading } = context.setup.venue;
  if (!trading) return;
  const abandoned = context.store.orders.inDoubt().filter(({ roundId }) => !context.plays.has(roundId));
  const results = await Promise.allSettled(
    abandoned.map(async (intent) =>
      concludeOrder(context, intent, await trading.recover(intent.order, context.lifecycle.stopping)),
    ),
  );
  const failed = results.find((result) => result.status === "rejected");
  if (failed) throw failed.reason;
}

/** Queues a claim for each live bet of the round that pays, or for one agent's. */
export function queueRedemptions(context: EngineContext, { market, status, entries }: Round, onlyAgent?: string): void {
  for (const { agent, bet } of entries.filter((entry) => entry.agent === (onlyAgent ?? entry.agent))) {
    const paysMicros = bet && status.result?.payoutsMicros[market.outcomes.indexOf(bet.outcome)];
    if (bet?.orders === "live" && paysMicros)
      context.store.outbox.add("redeem", { agent, market }, context.clock.nowMs());
  }
}

async function recoverLostReply(
  context: ServiceContext,
  trading: Trading,
  order: Order,
  error: unknown,
): Promise<OrderResult> {
  for (const delayMs of recoveryDelaysMs) {
    await sleep(context.clock, delayMs, context.lifecycle.closed);
    const result = await trading.recover(order, context.lifecycle.closed).catch(() => null);
    if (result) return result;
  }
  throw new OrderInDoubt("venue", `An order's outcome is unknown: ${messageOf(error)}`);
}

function concludeOrder(
  context: EngineContext,
  { roundId, runId, order, terms }: OrderIntent,
  result: OrderResult,
): void {
  const { store } = context;
  context.commit(() => {
    store.orders.conclude(order.key, result.state);
    if (result.state !== "filled") return;
    store.orders.addFill(runId, { ...terms, ...result.fill });
    // The market may have resolved while the order was in doubt.
    queueRedemptions(context, store.rounds.get(roundId), order.agent);
  });
}
