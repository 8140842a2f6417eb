import type { Market } from "../../../contract/market.js";
import { withCrowdPrices } from "../../../record/rules/crowd-price.js";
import { closingWindow } from "../../../record/rules/eligibility.js";
import type { Settings } from "../../config/config.js";
import { currentMarkets, type Listings } from "../../play/markets/confirm-picks.js";
import type { HomeReader } from "../../store/home-reader.js";
import { ruleBookOf } from "../../store/home-reader.js";
import { venueFor } from "../../venues/open-venue.js";

/** The venue's markets where no engine runs, so that nothing of a scan is kept. */
export function listingsWithoutEngine(reader: HomeReader, settings: Settings): Listings {
  const { nowMs } = reader.clock;
  const venue = venueFor(settings, nowMs);
  const unending = new AbortController().signal;
  return {
    async listed(signal = unending): Promise<Market[]> {
      const window = closingWindow(nowMs(), ruleBookOf(reader).rules);
      return (await venue.scan(window, signal, reader.store.gameStarts)).markets.map(withCrowdPrices);
    },
    current: (markets) => currentMarkets(venue, markets, unending),
  };
}
