import type { BaselineStrategy } from "../../contract/contestant.js";
import { roundTo } from "../../contract/units.js";
import { oneOf, type Random } from "./random.js";
import type { Offer } from "./read-prompt.js";

export interface View extends Offer {
  probability: number;
}

export interface Strategy {
  /** An outcome's weight. A market's weights are scaled to add up to 1, which gives the forecast. */
  weigh(price: number, random: Random): number;
  pick(views: View[], random: Random): View;
  rationale: string;
  thoughts: string[];
  quotes: string[];
}

export const strategies: Record<BaselineStrategy, Strategy> = {
  favourite: {
    weigh: (price) => price,
    pick: (views) => highest(views, ({ price }) => price),
    rationale: "The crowd knows more than I do, so I back its favourite.",
    thoughts: [
      "People with money at stake set these prices. I have nothing to add.",
      "Any news that I could find is already in the price.",
      "The dull pick wins most often.",
      "I see no reason to argue with the market.",
    ],
    quotes: ["Boring is a strategy.", "I came, I saw, I agreed.", "Wake me when the crowd is wrong."],
  },
  longshot: {
    weigh: (price) => Math.sqrt(price),
    pick: (views) => highest(views, ({ price }) => -price),
    rationale: "The crowd is too sure of itself, so I back the cheapest outcome.",
    thoughts: [
      "Everyone is on one side of this, which is how upsets get cheap.",
      "I can be wrong most days and still come out ahead.",
      "The gap between these prices looks too wide.",
      "Favourites pay too little to be worth the trouble.",
    ],
    quotes: ["Nobody remembers the favourite.", "Laugh now, count my shares later.", "Cheap, and about to be right."],
  },
  noisy: {
    weigh: (price, random) => price * Math.exp(random() - 0.5),
    pick: (views) => highest(views, ({ probability, price }) => probability - price),
    rationale: "My estimate is the price plus a hunch, and this is where they differ most.",
    thoughts: [
      "I start from the price and lean where my hunch points.",
      "Something in this book feels off, though I cannot say what.",
      "A small edge is still an edge, if it is real.",
      "On second thoughts, I trust my first thought.",
    ],
    quotes: ["It is only noise until it pays.", "My hunch has a hunch.", "I see a pattern. I always do."],
  },
  coin: {
    weigh: () => 1,
    pick: oneOf,
    rationale: "I tossed a coin.",
    thoughts: [
      "Every outcome looks the same to me.",
      "Research would only bias the coin.",
      "The coin is in the air.",
      "I read the prices, and then I ignore them.",
    ],
    quotes: ["Heads I win.", "All that thinking, and you may lose to a coin.", "Zero tokens of research."],
  },
};

export function viewsOf(offers: Offer[], strategy: Strategy, random: Random): View[] {
  const weighed = offers.map((offer) => ({ offer, weight: strategy.weigh(offer.price, random) }));
  const total = weighed.reduce((sum, { weight }) => sum + weight, 0);
  return weighed.map(({ offer, weight }) => ({
    ...offer,
    probability: roundTo(total > 0 ? weight / total : 1 / offers.length, 6),
  }));
}

/** The outcome with the highest score, or the first of them in a tie. */
function highest(views: View[], score: (view: View) => number): View {
  return views.reduce((best, view) => (score(view) > score(best) ? view : best));
}
