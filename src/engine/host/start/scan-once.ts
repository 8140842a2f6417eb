import type { Candidate } from "../../../contract/answers.js";
import { withCrowdPrices } from "../../../record/rules/crowd-price.js";
import { closingWindow } from "../../../record/rules/eligibility.js";
import type { Settings } from "../../config/config.js";
import { judgeMarkets } from "../../play/markets/candidates.js";
import type { HomeReader } from "../../store/home-reader.js";
import { ruleBookOf } from "../../store/home-reader.js";
import { venueFor } from "../../venues/open-venue.js";

export async function scanOnce(reader: HomeReader, settings: Settings): Promise<Candidate[]> {
  const { nowMs } = reader.clock;
  const venue = venueFor(settings, nowMs);
  const window = closingWindow(nowMs(), ruleBookOf(reader).rules);
  const { markets } = await venue.scan(window, new AbortController().signal, reader.store.gameStarts);
  return judgeMarkets(reader, markets.map(withCrowdPrices));
}
