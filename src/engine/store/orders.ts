import type { Fill, Order, OrderResult } from "../../contract/orders.js";
import type { Bet } from "../../contract/records.js";
import type { Sql } from "./sql.js";

/** The fields of a bet that are known before its order fills. */
export type BetTerms = Omit<Bet, keyof Fill>;

export interface OrderIntent {
  roundId: number;
  runId: number;
  order: Order;
  terms: BetTerms;
}

export class Orders {
  constructor(private readonly sql: Sql) {}

  intend(intent: OrderIntent): void {
    this.sql.run(
      "INSERT INTO orders VALUES (?, ?, 'in-doubt', ?)",
      intent.order.key,
      intent.runId,
      JSON.stringify(intent),
    );
  }

  conclude(key: string, state: OrderResult["state"]): void {
    this.sql.run("UPDATE orders SET state = ? WHERE key = ?", state, key);
  }

  inDoubt(): OrderIntent[] {
    return this.sql
      .column<string>("SELECT intent FROM orders INDEXED BY orders_in_doubt WHERE state = 'in-doubt'")
      .map((intent): OrderIntent => JSON.parse(intent))
      .sort((a, b) => a.runId - b.runId);
  }

  addFill(runId: number, bet: Bet): void {
    this.sql.run("INSERT INTO fills VALUES (?, ?)", runId, JSON.stringify(bet));
  }
}
