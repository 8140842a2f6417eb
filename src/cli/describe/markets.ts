import type { Candidate } from "../../contract/answers.js";
import { formatCents, formatDateTime, formatVolume } from "../../text/format.js";
import { heads } from "../../text/heads.js";
import { eligibilityWords, eventPlayedWords, noEligibleMarketWords, tooWideWords } from "../../text/markets.js";
import { table } from "./table.js";

export function describeMarkets(candidates: Candidate[]): string {
  if (candidates.length === 0) return noEligibleMarketWords;
  return table(candidates, [
    { head: heads.marketId, cell: ({ id, conditionId, sharesId }) => (sharesId ? conditionId : id), maxWidth: 200 },
    { head: heads.category, cell: ({ category }) => category, maxWidth: 14 },
    { head: heads.question, cell: ({ question }) => question, maxWidth: 50 },
    { head: "Favourite", cell: ({ prices }) => formatCents(Math.max(...prices)), right: true },
    { head: heads.volume, cell: ({ volume24h }) => formatVolume(volume24h), right: true },
    { head: "Closes (UTC)", cell: ({ closesAtMs }) => formatDateTime(closesAtMs) },
    { head: heads.eligible, cell: describeEligibility },
  ]);
}

function describeEligibility(market: Candidate): string {
  const causes = [market.eventPlayedToday && eventPlayedWords, market.tooWideToSweep && tooWideWords].filter(Boolean);
  return eligibilityWords(market) + (market.eligible && causes.length > 0 ? `: ${causes.join(", and ")}` : "");
}
