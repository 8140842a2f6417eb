import type { Contestant } from "../../contract/contestant.js";
import { Refusal } from "../../contract/failure.js";
import type { Environment, VenueConfig } from "../config/config.js";
import { readReplayFile } from "./replay/replay-file.js";
import { ReplayVenue } from "./replay/replay-venue.js";
import type { Venue } from "./venue.js";

export interface VenueOptions {
  config: VenueConfig;
  contestants: Contestant[];
  env: Environment;
  nowMs: () => number;
}

/** The only place that knows venues by name. It makes no request, and refuses a wrong replay file. */
export function openVenue({ config, nowMs }: VenueOptions): Venue {
  if (config.kind !== "replay") throw new Refusal(`This build cannot play on ${config.kind}. Use a replay venue.`);
  return new ReplayVenue(readReplayFile(config.file), nowMs);
}
