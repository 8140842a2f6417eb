import type { Contestant } from "../../contract/contestant.js";
import type { Environment } from "../base/environment.js";
import { Http, type HttpLimits, httpLimits } from "../base/http/http.js";
import type { Settings, VenueConfig } from "../config/config.js";
import { Accounts } from "./agentpit/accounts.js";
import { AgentpitVenue } from "./agentpit/agentpit-venue.js";
import { AgentpitTrading } from "./agentpit/trading.js";
import { PolymarketVenue } from "./polymarket/polymarket-venue.js";
import { readReplayFile } from "./replay/replay-file.js";
import { ReplayVenue } from "./replay/replay-venue.js";
import type { Venue } from "./venue.js";

export interface VenueOptions {
  config: VenueConfig;
  contestants: Contestant[];
  env: Environment;
  nowMs: () => number;
}

/** Makes the configured venue. It sends no request, and throws a Refusal for an invalid replay file. */
export function openVenue({ config, contestants, env, nowMs }: VenueOptions, limits: HttpLimits = httpLimits): Venue {
  const client = (url: string): Http => new Http(url, env, limits);
  switch (config.kind) {
    case "replay":
      return new ReplayVenue(readReplayFile(config.file), nowMs);
    case "polymarket":
      return new PolymarketVenue(client(config.url), client(config.clobUrl), client(config.dataUrl));
    case "agentpit": {
      const http = client(config.url);
      if (config.orders === "paper") return new AgentpitVenue(http, null, nowMs);
      return new AgentpitVenue(http, new AgentpitTrading(http, new Accounts(http, contestants, env), nowMs), nowMs);
    }
  }
}

export function venueFor({ config, env }: Settings, nowMs: () => number): Venue {
  return openVenue({ config: config.venue, contestants: config.contestants, env, nowMs });
}
