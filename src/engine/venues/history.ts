// An outcome's prices over the last day, at each half hour.
import * as z from "zod";
import { messageOf } from "../../contract/failure.js";
import type { Market } from "../../contract/market.js";
import type { Http } from "../base/http/http.js";
import type { PricePoint, Venue } from "./venue.js";
import { price, rowsOf, timeMs, unixTimeMs } from "./wire.js";

/** The names of a point's keys on the Data API are not confirmed, so both spellings are read. */
const points = rowsOf(
  z.union([
    z.object({ t: unixTimeMs, p: price }).transform(({ t, p }) => ({ atMs: t, price: p })),
    z
      .object({ timestamp: z.union([timeMs, unixTimeMs]), price })
      .transform((point) => ({ atMs: point.timestamp, price: point.price })),
  ]),
).transform((unsorted) => unsorted.sort((left, right) => left.atMs - right.atMs));

export async function fetchAgentpitHistory(http: Http, token: string, signal: AbortSignal): Promise<PricePoint[]> {
  // `market` takes a token id here, whatever Agentpit's documentation says.
  const query = Object.entries({ market: token, interval: "1d", fidelity: "30" });
  return (await http.read({ path: "prices-history", query, signal }, z.object({ history: points }))).history;
}

export async function fetchPolymarketHistory(data: Http, token: string, signal: AbortSignal): Promise<PricePoint[]> {
  const query = Object.entries({ token_id: token, interval: "1d", bucket_seconds: "1800" });
  return (await data.read({ path: "v2/prices-history", query, signal }, z.object({ data: points }))).data;
}

/** A warning to end a check's detail with, or nothing. An agent can bet without a history, so play goes on. */
export async function probeHistory(venue: Venue, [market]: Market[], signal: AbortSignal): Promise<string> {
  if (!market) return "";
  return venue.history(market, 0, signal).then(
    () => "",
    (error: unknown) => `; ${noHistoryWords} (${messageOf(error)})`,
  );
}

export const noHistoryWords = "price history cannot be read";
