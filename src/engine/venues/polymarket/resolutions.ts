import * as z from "zod";
import type { Market } from "../../../contract/market.js";
import { toMicros } from "../../../contract/units.js";
import type { Http } from "../../base/http/http.js";
import { resolutionOf } from "../payouts.js";
import type { Resolution } from "../venue.js";
import {
  conditionId,
  decimal,
  fullConditionId,
  inBatches,
  orNull,
  readable,
  rowsSchema,
  timeMs,
  unixTimeMs,
} from "../wire.js";
import { lookUp } from "./gamma.js";
import { type StateRow, stateSchema } from "./rows.js";

const idsPerRequest = 20;
const disputedStatuses = ["challenged", "reproposed", "disputed", "arbitration"];
const finalPrices = [0, 0.5, 1];

const recordSchema = z.object({
  condition_id: conditionId,
  status: z.string(),
  payouts: orNull(z.array(decimal.pipe(z.int()))),
  resolved_at: orNull(z.union([timeMs, unixTimeMs])),
});
const answerSchema = z.object({ data: rowsSchema });

type PayoutRecord = z.infer<typeof recordSchema>;

/** Takes each result from Gamma where its row is conclusive, and otherwise from the Data API, which has the payouts. */
export async function fetchResolutions(
  gamma: Http,
  data: Http,
  markets: Market[],
  signal: AbortSignal,
): Promise<Map<string, Resolution>> {
  const rows = new Map(await lookUp(gamma, markets, stateSchema, signal));
  const resolutions = new Map([...rows].map(([market, row]) => [market.conditionId, fromGamma(row, market)]));
  const isFinal = (market: Market): boolean => resolutions.get(market.conditionId)?.state === "resolved";
  const unproven = markets.filter((market) => !isFinal(market) && !isStillTrading(rows.get(market)));
  const records = await fetchPayouts(data, unproven, signal).catch((error: unknown) => {
    // Markets that Gamma has resolved should settle now. The Data API's outage is reported by the next poll.
    if (!markets.some(isFinal)) throw error;
    // Gamma alone cannot show that the others have no result, so they are left out.
    for (const { conditionId } of unproven) resolutions.delete(conditionId);
    return [];
  });
  for (const market of unproven) {
    const record = records.find(({ condition_id }) => condition_id === fullConditionId(market.conditionId));
    const resolution = record && fromRecord(record, market, rows.get(market));
    if (resolution) resolutions.set(market.conditionId, resolution);
  }
  return resolutions;
}

export function fetchPayouts(data: Http, markets: Market[], signal: AbortSignal): Promise<PayoutRecord[]> {
  return inBatches(markets, idsPerRequest, async (batch) => {
    const query = Object.entries({ condition: batch.map((market) => fullConditionId(market.conditionId)).join(",") });
    return readable((await data.read({ path: "v2/resolutions", query, signal }, answerSchema)).data, recordSchema);
  });
}

/** Whether Gamma's row shows that a market is open. For a v2 market it cannot, because Gamma hides disputes there. */
function isStillTrading(row: StateRow | undefined): boolean {
  return row !== undefined && !row.closed && row.version !== "v2";
}

/** `active` stays true after resolution, and the end date can lie either side of it, so neither is read. */
function fromGamma(row: StateRow, market: Market): Resolution {
  if (row.umaResolutionStatus === "disputed") return { state: "disputed" };
  if (!row.closed) return { state: "open" };
  const prices = row.outcomePrices ?? [];
  const isProof =
    row.version !== "v2" &&
    row.umaResolutionStatus === "resolved" &&
    prices.every((each) => finalPrices.includes(each));
  const result = { outcomes: row.outcomes, payoutsMicros: prices.map(toMicros), resolvedAtMs: row.closedTime };
  return (isProof && resolutionOf(market, result)) || { state: "closed" };
}

function fromRecord(record: PayoutRecord, market: Market, row: StateRow | undefined): Resolution | null {
  if (disputedStatuses.includes(record.status)) return { state: "disputed" };
  if (record.status !== "resolved" || !record.payouts) return null;
  const resolvedAtMs = record.resolved_at ?? row?.closedTime ?? null;
  return resolutionOf(market, { outcomes: (row ?? market).outcomes, payoutsMicros: record.payouts, resolvedAtMs });
}
