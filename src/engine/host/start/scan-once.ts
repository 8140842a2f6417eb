import type { Market } from "../../../contract/market.js";
import { memoized } from "../../../contract/memoized.js";
import { withCrowdPrices } from "../../../record/rules/crowd-price.js";
import { closingWindow } from "../../../record/rules/eligibility.js";
import type { Settings } from "../../config/config.js";
import { currentMarkets, type Listings } from "../../play/markets/confirm-picks.js";
import type { HomeReader } from "../../store/home-reader.js";
import { ruleBookOf } from "../../store/home-reader.js";
import { venueFor } from "../../venues/open-venue.js";
import { marketReports } from "../operations/market-reports.js";
import type { MarketReports, ReportSources } from "../operations/report-sources.js";

/** Where no engine runs, nothing of a scan is kept. The settings are read only if the venue is needed. */
export function marketReportsWithoutEngine(
  reader: HomeReader,
  readSettings: () => Settings,
  processState: ReportSources["processState"],
): MarketReports {
  const { nowMs } = reader.clock;
  const venue = memoized(() => venueFor(readSettings(), nowMs));
  const unending = new AbortController().signal;
  const listings: Listings = {
    async listed(signal = unending): Promise<Market[]> {
      const window = closingWindow(nowMs(), ruleBookOf(reader).rules);
      return (await venue().scan(window, signal, reader.store.gameStarts)).markets.map(withCrowdPrices);
    },
    current: async (markets) => currentMarkets(venue(), markets, unending),
  };
  return marketReports(reader, listings, processState);
}
