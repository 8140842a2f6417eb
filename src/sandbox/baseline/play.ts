import type { Player } from "./player.js";
import { oneOf } from "./random.js";
import type { Listing, SweepListing } from "./read-prompt.js";
import { type View, viewsOf } from "./strategies.js";

interface MarketReply {
  stake: number;
  seconds_left: number;
  end_date: string;
}

interface BookReply {
  asks: { price: string; size: string }[];
}

interface BetReply {
  shares: number;
  avg_price: number;
  stake_filled: number;
}

/** Plays one round. A baseline that is not paced calls `bench` only once, for the bet. */
export function playRound({ question, offers }: Listing, player: Player): void {
  const { strategy } = player;
  const random = player.randomFor(question);
  const views = viewsOf(offers, strategy, random);
  const pick = strategy.pick(views, random);
  const quote = oneOf(strategy.quotes, random);
  if (player.paced) research(question, views, pick, player);
  const choice = ["--outcome", pick.label, "--confidence", pick.probability.toFixed(3)];
  const placed = player.bench<BetReply>(
    ["bet", ...choice, "--rationale", strategy.rationale, "--quote", quote],
    (fill) => `${fill.shares} shares at ${fill.avg_price}, for ${fill.stake_filled}`,
  );
  console.log(placed ? `I backed ${pick.label}. ${quote}` : "My bet was refused.");
}

function research(question: string, views: View[], pick: View, player: Player): void {
  const thoughts = [...player.strategy.thoughts];
  const musing = (): string => thoughts.splice(Math.floor(player.displayRandom() * thoughts.length), 1).join();
  player.perform([
    `The question: ${question}`,
    () => player.bench(["market"], describeMarket),
    `The crowd has ${views.map(({ label, price }) => `${label} at ${percent(price)}`).join(", ")}.`,
    musing(),
    ...views.slice(0, 3).map((view) => () => player.bench(["book", "--outcome", view.label], describeBook)),
    musing(),
    `I make it ${describeViews(views)}.`,
    `${pick.label} it is: ${percent(pick.probability)} by my count, at a price of ${percent(pick.price)}.`,
  ]);
}

export function playSweep(listings: SweepListing[], player: Player): void {
  const markets = listings.map(({ id, question, offers }) => ({
    id,
    question,
    views: viewsOf(offers, player.strategy, player.randomFor(`${id} ${question}`)),
  }));
  player.say("thought", `${markets.length} to forecast. ${oneOf(player.strategy.thoughts, player.displayRandom)}`);
  if (player.paced) player.perform(markets.map(({ question, views }) => `${question} → ${describeViews(views)}`));
  const forecasts = markets.map(({ id, views }) => ({
    id,
    probabilities: Object.fromEntries(views.map(({ label, probability }) => [label, probability])),
  }));
  console.log(JSON.stringify({ forecasts }));
}

function describeMarket(market: MarketReply): string {
  return `stake ${market.stake}, ${market.seconds_left} s left, closes ${market.end_date}`;
}

function describeBook({ asks }: BookReply): string {
  const best = asks.slice(0, 3).map(({ price, size }) => `${Math.round(Number(size))} at ${price}`);
  return `asks: ${best.join(", ") || "none"}`;
}

function describeViews(views: View[]): string {
  return views.map(({ label, probability }) => `${label} ${percent(probability)}`).join(", ");
}

function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}
