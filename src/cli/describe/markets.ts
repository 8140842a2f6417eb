import type { Candidate } from "../../contract/answers.js";
import type { SweepPreview } from "../../contract/sweep-preview.js";
import { formatCents, formatDateTime, formatDuration, formatVolume } from "../../text/format.js";
import { heads } from "../../text/heads.js";
import {
  eligibilityWords,
  eventPlayedWords,
  isTooWideEverToSweep,
  noEligibleMarketWords,
  sweptWords,
  tooWideWords,
} from "../../text/markets.js";
import { nothingToSweepWords, sweepChoiceWords, sweepDueWords } from "../../text/sweep-preview.js";
import { paragraphs } from "./layout.js";
import { type Column, table } from "./table.js";
import { wrappedLines } from "./wrapped.js";

const idColumn: Column<Candidate> = {
  head: heads.marketId,
  cell: ({ id, conditionId, sharesId }) => (sharesId ? conditionId : id),
  maxWidth: 200,
};
const favouriteColumn: Column<Candidate> = {
  head: "Favourite",
  cell: ({ prices }) => formatCents(Math.max(...prices)),
  right: true,
};

export function describeMarkets(candidates: Candidate[]): string {
  if (candidates.length === 0) return noEligibleMarketWords;
  return table(candidates, [
    idColumn,
    { head: heads.category, cell: ({ category }) => category, maxWidth: 14 },
    { head: heads.question, cell: ({ question }) => question, maxWidth: 50 },
    favouriteColumn,
    { head: heads.volume, cell: ({ volume24h }) => formatVolume(volume24h), right: true },
    { head: "Closes (UTC)", cell: ({ closesAtMs }) => formatDateTime(closesAtMs) },
    { head: "Swept", cell: sweptWords },
    { head: heads.eligible, cell: describeEligibility },
  ]);
}

export function describeSweepPreview(preview: SweepPreview): string {
  const { markets, chosenAtMs } = preview;
  const rows = table(markets, [
    idColumn,
    { head: heads.question, cell: ({ question }) => question, maxWidth: 46 },
    favouriteColumn,
    { head: "Closes in", cell: ({ closesAtMs }) => formatDuration(closesAtMs - chosenAtMs), right: true },
  ]);
  const advice = "`pitboss veto ID --reason TEXT` keeps one out.";
  return paragraphs(
    markets.length > 0 ? rows : nothingToSweepWords,
    wrappedLines(sweepDueWords(preview, chosenAtMs), sweepChoiceWords(preview), markets.length > 0 && advice),
  );
}

function describeEligibility(market: Candidate): string {
  const causes = [market.eventPlayedToday && eventPlayedWords, isTooWideEverToSweep(market) && tooWideWords].filter(
    Boolean,
  );
  return eligibilityWords(market) + (market.eligible && causes.length > 0 ? `: ${causes.join(", and ")}` : "");
}
