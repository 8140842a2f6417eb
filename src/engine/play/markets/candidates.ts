import type { Candidate } from "../../../contract/answers.js";
import { Refusal } from "../../../contract/failure.js";
import { isSettled, type Market } from "../../../contract/market.js";
import { eventsPlayedToday, withinCategoryCap } from "../../../record/rules/caps.js";
import { isTooWideToSweep } from "../../../record/rules/crowd-price.js";
import { isEligible, marketFaults } from "../../../record/rules/eligibility.js";
import { inPlayOrder } from "../../../record/rules/play-order.js";
import { sensitiveWords } from "../../../record/rules/subject.js";
import { selectForSweep } from "../../../record/rules/sweep-selection.js";
import { groupBy } from "../../../record/stats/aggregate.js";
import { marketNotFound, withQuestion } from "../../../text/nearest.js";
import { shown } from "../../../text/shown.js";
import { capStateOf, type HomeReader, ruleBookOf } from "../../store/home-reader.js";
import type { Store } from "../../store/store.js";
import type { MarketFeed } from "./market-feed.js";

/** How many markets with one short id a refusal lists. */
const maxChoices = 5;

/** The markets that pass every rule of a round but the caps. */
export function roundCandidates(reader: HomeReader, markets: Market[]): Market[] {
  return unused(reader, markets, "played");
}

export function confirmedSweepMarkets(reader: HomeReader & { feed: Pick<MarketFeed, "confirmed"> }): Promise<Market[]> {
  return reader.feed.confirmed(
    (markets) => unused(reader, markets, "swept").filter((market) => !isTooWideToSweep(market)),
    (candidates) => selectForSweep(candidates, ruleBookOf(reader).rules.sweep_markets),
  );
}

/** Those of the chosen markets that a sweep may still have, since a veto, a result, an amendment or a stall may have come. */
export function stillSweepable(reader: HomeReader, chosen: Market[]): Market[] {
  return unused(reader, chosen, "swept").slice(0, ruleBookOf(reader).rules.sweep_markets);
}

/**
 * The markets in the order of play, with each rule that keeps one from a regular round. `listed` is the venue's whole
 * list, in which another market may have the same short id.
 */
export function judgeMarkets(reader: HomeReader, markets: Market[], listed: Market[] = markets): Candidate[] {
  const capState = capStateOf(reader);
  const events = eventsPlayedToday(capState);
  const played = reader.store.markets.thatWere("played", markets);
  const swept = reader.store.markets.thatWere("swept", markets);
  const vetoed = reader.store.markets.thatWere("vetoed", markets);
  const settled = reader.store.markets.thatWere("settled", markets);
  const withId = groupBy(listed, ({ id }) => id);
  return inPlayOrder(markets, events).map((market) => {
    const { id, conditionId, question, category, event, outcomes, prices, volume24h, closesAtMs } = market;
    const reasons = marketFaults(market, capState.nowMs, capState.rules);
    // A venue can list a market as open after it has given the result.
    if (market.open && settled.has(conditionId)) reasons.unshift("closed");
    if (!withinCategoryCap(category, capState)) reasons.push("category-cap");
    if (played.has(conditionId)) reasons.push("played");
    if (vetoed.has(conditionId)) reasons.push("vetoed");
    return {
      id,
      question,
      category,
      eligible: reasons.length === 0,
      reasons,
      subjectWords: reasons.includes("subject") ? sensitiveWords(market) : [],
      conditionId,
      sharesId: withId.get(id)?.some((other) => other.conditionId !== conditionId) ?? false,
      event,
      eventPlayedToday: events.has(event),
      tooWideToSweep: isTooWideToSweep(market),
      sweep: swept.has(conditionId) ? reader.store.marketStories.sweepOf(conditionId) : null,
      outcomes,
      prices,
      volume24h,
      closesAtMs,
    };
  });
}

/** The market with that condition id, or else the only one with that short id. */
export function findMarket(store: Store, markets: Market[], name: string): Market {
  const identified = markets.find(({ conditionId }) => conditionId === name);
  const named = identified ? [identified] : markets.filter(({ id }) => id === name);
  if (named.length > 0) return onlyMarket(named, name);
  const recorded = [...new Set([name, ...store.marketStories.withShortId(name)])].flatMap(
    (id) => store.marketStories.listing(id) ?? [],
  );
  if (recorded.length > 0) throw unlistedRefusal(store, onlyMarket(recorded, name));
  throw marketNotFound(`The venue lists no market ${shown(name)}.`, name, markets, "`pitboss markets` shows the ids.");
}

/** The operator named a real market, so no other is offered. */
function unlistedRefusal(store: Store, { id, conditionId, question }: Market): Refusal {
  const state = store.markets.state(conditionId);
  const sweep = store.marketStories.sweepOf(conditionId);
  const round = store.rounds.onMarket(conditionId);
  const sentences = [
    `Market ${withQuestion(id, question)} is ${isSettled(state) ? `${state}, and ` : ""}no longer listed by the venue.`,
    sweep &&
      !sweep.isVoid &&
      `It was swept: \`pitboss void ${sweep.date} --market ${id}\` takes it out of that sweep's scores.`,
    round && !round.void && `It had round ${round.id}, which \`pitboss void ${round.id}\` voids.`,
    `\`pitboss market ${id}\` has its story.`,
  ];
  return new Refusal(sentences.filter(Boolean).join(" "));
}

/** `named` has at least one market. A name that fits several is refused. */
export function onlyMarket(named: Market[], name: string): Market {
  if (named.length > 1) throw sharedIdRefusal(name, named);
  return named[0] as Market;
}

export function sharedIdRefusal(id: string, named: Pick<Market, "conditionId" | "question">[]): Refusal {
  const choices = named.slice(0, maxChoices).map((each) => withQuestion(each.conditionId, each.question));
  return new Refusal(`${named.length} markets have the id "${id}". Give the condition id: ${choices.join(" or ")}.`);
}

function unused(reader: HomeReader, markets: Market[], use: "played" | "swept"): Market[] {
  const nowMs = reader.clock.nowMs();
  const { rules } = ruleBookOf(reader);
  const used = reader.store.markets.thatWere(use, markets);
  const vetoed = reader.store.markets.thatWere("vetoed", markets);
  const settled = reader.store.markets.thatWere("settled", markets);
  return markets.filter(
    (market) => ![used, vetoed, settled].some((ids) => ids.has(market.conditionId)) && isEligible(market, nowMs, rules),
  );
}
