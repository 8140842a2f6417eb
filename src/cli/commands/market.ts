import { withReports } from "../../engine/host/home-reports.js";
import type { Context } from "../context.js";
import { describeMarketStory } from "../describe/market-story.js";
import { report } from "../output.js";

export async function market(context: Context, name: string): Promise<void> {
  report(context, await withReports(context, (reports) => reports.market({ market: name })), describeMarketStory);
}
