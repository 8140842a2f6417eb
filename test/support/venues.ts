import { onTestFinished } from "vitest";
import type { Market } from "../../src/contract/market.js";
import { dayMs, minuteMs } from "../../src/contract/units.js";
import { type HttpLimits, httpLimits } from "../../src/engine/base/http/http.js";
import type { VenueConfig } from "../../src/engine/config/config.js";
import { openVenue, type VenueOptions } from "../../src/engine/venues/open-venue.js";
import type { Venue } from "../../src/engine/venues/venue.js";
import { AgentpitServer } from "./servers/agentpit-server.js";
import type { ExchangeMarket } from "./servers/exchange-market.js";
import type { LoopbackServer } from "./servers/loopback-server.js";
import { PolymarketServer } from "./servers/polymarket-server.js";

export const never = new AbortController().signal;

/** The product's limits, without the waiting. */
export const quickLimits: HttpLimits = { ...httpLimits, firstRetryMs: 1, requestGapMs: 0 };

/** Starts a server that stops when the test ends. */
export function serving(server: LoopbackServer) {
  onTestFinished(() => server.stop());
  return server.start();
}

export function venueOf(config: VenueConfig, options: Partial<VenueOptions> = {}, limits: Partial<HttpLimits> = {}) {
  return openVenue({ config, contestants: [], env: {}, nowMs: Date.now, ...options }, { ...quickLimits, ...limits });
}

export async function paperAgentpit(markets: ExchangeMarket[], limits: Partial<HttpLimits> = {}) {
  const server = new AgentpitServer(markets);
  const { url } = await serving(server.http);
  return { server, venue: venueOf({ kind: "agentpit", url, orders: "paper" }, {}, limits) };
}

export async function paperPolymarket(markets: ExchangeMarket[], limits: Partial<HttpLimits> = {}) {
  const server = new PolymarketServer(markets);
  await serving(server.http);
  return { server, venue: venueOf({ kind: "polymarket", ...server.urls, orders: "paper" }, {}, limits) };
}

/** A scan of the standard rules' window. */
export function scanWeek(venue: Venue, nowMs = Date.now()) {
  return venue.scan({ closesFromMs: nowMs + 30 * minuteMs, closesUntilMs: nowMs + 7 * dayMs }, never, new Map());
}

/** The market with that short id, as a scan lists it now. */
export async function listed(venue: Venue, id: number): Promise<Market> {
  const market = (await scanWeek(venue)).markets.find((each) => each.id === String(id));
  if (!market) throw new Error(`market ${id} is not listed`);
  return market;
}

export async function resolutionNow(venue: Venue, market: Market) {
  return (await venue.resolutions([market], never)).get(market.conditionId);
}
