import type { Market } from "../../contract/market.js";

/** Each market with the row that has its condition id. An exchange may ignore a filter and answer about others. */
export function pairUp<T extends { conditionId: string }>(markets: Market[], rows: T[]): [Market, T][] {
  const byConditionId = new Map(rows.map((row) => [row.conditionId, row]));
  return markets.flatMap((market): [Market, T][] => {
    const row = byConditionId.get(market.conditionId);
    return row ? [[market, row]] : [];
  });
}
