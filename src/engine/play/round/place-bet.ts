import type { BetRequest } from "../../../contract/bench-protocol.js";
import { InfrastructureError } from "../../../contract/failure.js";
import type { Book } from "../../../contract/market.js";
import type { Bet, Round, Run } from "../../../contract/records.js";
import type { Rules } from "../../../contract/rules.js";
import { fromMicros, roundTo } from "../../../contract/units.js";
import { limitPriceMicros, type Purchase, walkAsks } from "../../../record/rules/fills.js";
import { keptQuote } from "../../../record/rules/quote.js";
import { cutText } from "../../../text/trim.js";
import type { BetTerms } from "../../store/orders.js";
import type { Venue } from "../../venues/venue.js";
import type { AgentRun } from "../agent-run.js";
import type { ServiceContext } from "../service-context.js";
import { sendOrder } from "./orders.js";

const maxRationaleChars = 2000;

/** A round with the venue and the rules that it began with. A later change of configuration does not reach them. */
export interface RoundContext extends ServiceContext {
  venue: Venue;
  rules: Rules;
  round: Round;
}

/** A request whose outcome is spelled as the market has it. */
export type BetOrder = BetRequest & { outcomeIndex: number; arrivedMs: number };

export type Placement = { bet: Bet; receipt: Record<string, unknown> } | { refused: string };

/** A refusal leaves the bet unused. Rejects with an InfrastructureError if the venue cannot take the order. */
export async function placeBet(
  context: RoundContext,
  { run, redact }: AgentRun,
  request: BetOrder,
  books: Book[],
): Promise<Placement> {
  const { venue, rules, round } = context;
  const { market } = round;
  const { outcome, outcomeIndex } = request;

  // The market had sellers of every outcome at the start, so it has closed or its order book is down.
  if (!hasSellers(books)) throw new InfrastructureError("venue", "The market has no sellers at all.");
  if (context.store.rounds.wasCutShort(round.id)) return { refused: "The round is void." };
  const offer = offerIn(books, request, context);
  if ("refused" in offer) return offer;
  const { limitMicros, purchase } = offer;

  const { quote, dropped } = keptQuote(request.quote ?? "", rules.quote_max_chars, redact);
  const terms: BetTerms = {
    outcome,
    confidence: request.confidence,
    rationale: cutText(redact(request.rationale), maxRationaleChars),
    quote,
    limitMicros,
    orders: venue.trading ? "live" : "paper",
    asks: purchase.asks,
    decidedMs: Math.floor(request.arrivedMs),
  };
  const order = { agent: run.agent, market, outcomeIndex, limitMicros, sharesMicros: purchase.sharesMicros };
  const bet = venue.trading
    ? await sendOrder(context, venue.trading, { roundId: round.id, runId: run.runId, order, terms })
    : fillOnPaper(context, run, { ...terms, ...purchase, wallet: null, transactions: [] });
  return "refused" in bet ? bet : { bet, receipt: receiptOf(bet, round.stakeMicros, dropped) };
}

/** Why the books would not fill the bet. Null if they would, or if they are empty, which is the venue's failure. */
export function refusalBy(books: Book[], request: BetOrder, context: RoundContext): string | null {
  const offer = offerIn(books, request, context);
  return hasSellers(books) && "refused" in offer ? offer.refused : null;
}

function hasSellers(books: Book[]): boolean {
  return books.some(({ asks }) => asks.length > 0);
}

function offerIn(
  books: Book[],
  { outcome, outcomeIndex, max_price }: BetOrder,
  { rules, round }: RoundContext,
): { limitMicros: number; purchase: Purchase } | { refused: string } {
  const asks = books[outcomeIndex]?.asks ?? [];
  const bestAskMicros = asks[0]?.priceMicros;
  if (bestAskMicros === undefined) return { refused: `Nobody is selling ${outcome}. Your bet is still unused.` };
  const limitMicros = limitPriceMicros(bestAskMicros, max_price ?? null, rules);
  const purchase = walkAsks(asks, limitMicros, round.stakeMicros);
  if (purchase.costMicros > 0) return { limitMicros, purchase };
  const prices = `${fromMicros(limitMicros)} or less; the best ask is ${fromMicros(bestAskMicros)}`;
  return { refused: `Nothing is on offer at ${prices}. Your bet is still unused.` };
}

function fillOnPaper(context: RoundContext, run: Run, bet: Bet): Bet {
  context.commit(() => context.store.orders.addFill(run.runId, bet));
  return bet;
}

function receiptOf(bet: Bet, stakeMicros: number, quoteDropped: string | null): Record<string, unknown> {
  return {
    placed: true,
    outcome: bet.outcome,
    avg_price: roundTo(bet.costMicros / bet.sharesMicros, 4),
    shares: roundTo(fromMicros(bet.sharesMicros), 4),
    stake_filled: roundTo(fromMicros(bet.costMicros), 2),
    unspent: roundTo(fromMicros(Math.max(0, stakeMicros - bet.costMicros)), 2),
    ...(quoteDropped === null ? { quote: bet.quote } : { quote_dropped: quoteDropped }),
  };
}
