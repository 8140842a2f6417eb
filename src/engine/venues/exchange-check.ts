import type { z } from "zod";
import { type Check, failedCheck } from "../../contract/agent.js";
import { failureOf } from "../../contract/failure.js";
import type { Market } from "../../contract/market.js";
import type { Http } from "../base/http/http.js";
import { readable } from "./wire.js";

/** How many rows a check asks for. A few unreadable rows are normal, but this many mean that the format has changed. */
export const sampleRows = 50;
/** How many of those markets have their books tried. */
const sampleMarkets = 5;

/** Runs an exchange's probe, and turns a request that failed into a failed check. */
export function checkExchange(probe: () => Promise<Check>): Promise<Check> {
  const remedy = "Check the addresses under [venue], the network and any proxy. An outage needs no action.";
  return probe().catch((error: unknown) => failedCheck("venue", failureOf(error, "venue"), remedy));
}

/** The first few markets of a listing. It throws if there are rows and none can be read. */
export function sampleOf(http: Http, path: string, rows: unknown[], schema: z.ZodType<Market>): Market[] {
  const markets = readable(rows.slice(0, sampleRows), schema);
  if (rows.length > 0 && markets.length === 0) throw http.unreadableListing(path);
  return markets.slice(0, sampleMarkets);
}
