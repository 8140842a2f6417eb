import type { z } from "zod";
import type { Market } from "../../../contract/market.js";
import type { Http } from "../../base/http/http.js";
import { inBatches, pairUp, readable, rowsSchema } from "../wire.js";

/** The exchange allows 100 ids in a request, but that URL would be longer than proxies accept. */
const idsPerRequest = 50;

/** Finds markets by condition id, because the exchange has renumbered them before. */
export async function lookUp<T extends { conditionId: string }>(
  http: Http,
  markets: Market[],
  schema: z.ZodType<T>,
  signal: AbortSignal,
): Promise<[Market, T][]> {
  const rows = await inBatches(markets, idsPerRequest, async (batch) => {
    const query = Object.entries({ condition_ids: batch.map(({ conditionId }) => conditionId).join(",") });
    return readable(await http.read({ path: "markets", query, signal }, rowsSchema), schema);
  });
  return pairUp(markets, rows);
}
