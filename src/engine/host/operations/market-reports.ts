import type { Candidate } from "../../../contract/answers.js";
import type { MarketStory } from "../../../contract/market-story.js";
import type { Reports } from "../../../contract/operations.js";
import type { SweepPreview } from "../../../contract/sweep-preview.js";
import type { HomeReader } from "../../store/home-reader.js";
import type { ReportSources } from "./report-sources.js";

/** Each loads its code when it is asked for, since the rules of eligibility would slow the start of `status`. */
export function marketReports(
  reader: HomeReader,
  { listings, processState }: ReportSources,
): Pick<Reports, "markets" | "market" | "previewSweep"> {
  return {
    async markets(): Promise<Candidate[]> {
      const { judgeMarkets } = await import("../../play/markets/candidates.js");
      return judgeMarkets(reader, await listings.listed());
    },
    async market({ market }): Promise<MarketStory> {
      const { findStoryMarket } = await import("../../play/markets/find-story-market.js");
      const { storyOf } = await import("../../play/markets/story.js");
      const found = await findStoryMarket(reader.store, listings.listed, market);
      return reader.store.read(() => storyOf(reader, found));
    },
    async previewSweep(): Promise<SweepPreview> {
      const { previewSweep } = await import("../../play/markets/sweep-preview.js");
      return previewSweep(reader, listings, processState());
    },
  };
}
