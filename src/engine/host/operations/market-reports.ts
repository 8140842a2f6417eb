import type { MarketStory } from "../../../contract/market-story.js";
import { judgeMarkets } from "../../play/markets/candidates.js";
import type { Listings } from "../../play/markets/confirm-picks.js";
import { findStoryMarket } from "../../play/markets/find-story-market.js";
import { storyOf } from "../../play/markets/story.js";
import { previewSweep } from "../../play/markets/sweep-preview.js";
import type { HomeReader } from "../../store/home-reader.js";
import type { MarketReports, ReportSources } from "./report-sources.js";

export function marketReports(
  reader: HomeReader,
  listings: Listings,
  processState: ReportSources["processState"],
): MarketReports {
  return {
    markets: async () => judgeMarkets(reader, await listings.listed()),
    async market({ market }): Promise<MarketStory> {
      const found = await findStoryMarket(reader.store, listings.listed, market);
      return reader.store.read(() => storyOf(reader, found));
    },
    previewSweep: () => previewSweep(reader, listings, processState()),
  };
}
