import type { Closing, MarketPrices, SeenPrices } from "../../contract/market.js";
import type { Sql } from "./sql.js";

/** What the venue's prices were after a market's play. Only a closing is part of the record. */
export class Prices {
  constructor(private readonly sql: Sql) {}

  of(conditionId: string): MarketPrices {
    return { listed: this.listed(conditionId), closing: this.closing(conditionId) };
  }

  listed(conditionId: string): SeenPrices | null {
    const query = "SELECT prices, seen_at_ms AS seenAtMs FROM listed_prices WHERE condition_id = ?";
    return this.sql.all<PricesRow<SeenPrices>>(query, conditionId).map(withPrices)[0] ?? null;
  }

  closing(conditionId: string): Closing | null {
    const query = `SELECT prices, seen_at_ms AS seenAtMs, closed_at_ms AS closedAtMs FROM closings WHERE condition_id = ?`;
    return this.sql.all<PricesRow<Closing>>(query, conditionId).map(withPrices)[0] ?? null;
  }
}

type PricesRow<Prices> = Omit<Prices, "pricesMicros"> & { prices: string };

function withPrices<Row extends { prices: string }>({
  prices,
  ...rest
}: Row): Omit<Row, "prices"> & { pricesMicros: number[] } {
  return { pricesMicros: JSON.parse(prices), ...rest };
}
