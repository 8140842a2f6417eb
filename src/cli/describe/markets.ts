import type { Market } from "../../contract/market.js";
import type { Candidate } from "../../contract/operations.js";
import { formatCents, formatDateTime, formatTokens } from "../../text/format.js";
import { phrases } from "./layout.js";
import { table } from "./table.js";

export function describeMarkets(candidates: Candidate[]): string {
  if (candidates.length === 0) return "The venue lists no market that could be played now.";
  return table(candidates, [
    { head: "Id", cell: ({ id }) => id },
    { head: "Category", cell: ({ category }) => category, maxWidth: 14 },
    { head: "Question", cell: ({ question }) => question, maxWidth: 50 },
    { head: "Favourite", cell: ({ prices }) => formatCents(Math.max(...prices)), right: true },
    { head: "Volume", cell: ({ volume24h }) => formatTokens(volume24h), right: true },
    { head: "Closes (UTC)", cell: ({ closesAtMs }) => formatDateTime(closesAtMs) },
    { head: "Eligible", cell: describeEligibility },
  ]);
}

export function describePrices({ outcomes, prices }: Market): string {
  return phrases(...outcomes.map((outcome, index) => `${outcome} ${formatCents(prices[index] ?? 0)}`));
}

function describeEligibility({ eligible, eventPlayedToday, reasons, subjectWords }: Candidate): string {
  if (eligible) return eventPlayedToday ? "yes, but last: its event had a round today" : "yes";
  const explained = reasons.map((reason) => (reason === "subject" ? `subject (${subjectWords.join(", ")})` : reason));
  return `no: ${explained.join(", ")}`;
}
