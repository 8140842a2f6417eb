import type { Candidate } from "../contract/answers.js";
import type { IneligibleReason, Market, MarketStatus } from "../contract/market.js";
import { formatCents, formatUtc } from "./format.js";
import { phrases } from "./phrases.js";

/** Why a market may not be played, as a clause. */
export const ineligibleWords: Record<IneligibleReason, string> = {
  closed: "it is not open",
  "too-soon": "it closes too soon",
  "too-far": "it closes too far ahead",
  "no-start": "it may be a game, and the venue does not say when it starts",
  favourite: "its favourite costs too much",
  "no-sellers": "an outcome has no sellers",
  "no-price": "its listed price is not one that its order book supports",
  subject: "it is about death, violence or disaster",
  "category-cap": "its category has had its share of the week's rounds",
  played: "it has had its round",
  vetoed: "the operator vetoed it",
};

export const noEligibleMarketWords = "No market is eligible now.";

/** Why an eligible market goes last in the order of play. */
export const eventPlayedWords = "its event had a round today";

/** Why an eligible market is left out of sweeps. */
export const tooWideWords = "its best asks add up to over 1.20, or its prices to too little";

/** `open`, `resolved: Owls`, `resolved: 50/50`. */
export function resolutionWords({ state, result }: MarketStatus): string {
  if (result) return `resolved: ${result.winner ?? "50/50"}`;
  return state === "waiting" ? "closed, awaiting result" : state;
}

/** `Owls 62¢ · Foxes 38¢`. */
export function pricesWords({ outcomes, prices }: Pick<Market, "outcomes" | "prices">): string {
  return phrases(...outcomes.map((outcome, index) => `${outcome} ${formatCents(prices[index] ?? 0)}`));
}

export function closesWords({ closesAtMs }: Pick<Market, "closesAtMs">): string {
  return `closes ${formatUtc(closesAtMs)}`;
}

/** Whether a market may be played, short enough for a table: `yes`, `no: too-soon, subject (war)`. */
export function eligibilityWords(market: Candidate): string {
  if (market.eligible) {
    const limits = [market.eventPlayedToday && "last", isTooWideEverToSweep(market) && "not swept"].filter(Boolean);
    return limits.length > 0 ? `yes, but ${limits.join(" and ")}` : "yes";
  }
  return `no: ${market.reasons.map((reason) => reason + matchedWords(reason, market)).join(", ")}`;
}

/** A market that has been swept may have widened since, which no longer matters. */
export function isTooWideEverToSweep({ tooWideToSweep, sweep }: Candidate): boolean {
  return tooWideToSweep && !sweep;
}

/** The day of a market's sweep, short enough for a table: `10-12`. */
export function sweptWords({ sweep }: Candidate): string {
  return sweep ? sweep.date.slice(5) + (sweep.isVoid ? " void" : "") : "";
}

/** Every reason why a market may not be played, in full. */
export function whyIneligibleWords(market: Candidate): string {
  return phrases(...market.reasons.map((reason) => ineligibleWords[reason] + matchedWords(reason, market)));
}

function matchedWords(reason: IneligibleReason, { subjectWords }: Candidate): string {
  return reason === "subject" && subjectWords.length > 0 ? ` (${subjectWords.join(", ")})` : "";
}
