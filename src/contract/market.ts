/** A market as its venue listed it at one moment. All of its text is untrusted. */
export interface Market {
  /** Identifies the market, even if the venue changes its `id`. */
  conditionId: string;
  /** The venue's short id, for prompts and people. */
  id: string;
  slug: string;
  /** The group of related markets that it belongs to. A market without one has its condition id here. */
  event: string;
  category: string;
  /** It starts with `eventTitle`, if there is one. */
  question: string;
  /** The event's title, only where the venue's own question does not name the event. */
  eventTitle?: string;
  description: string;
  tags: string[];
  /** The outcomes' labels, which are distinct, ignoring case and outer spaces. */
  outcomes: string[];
  /** Listed prices from 0 to 1, in the order of `outcomes`. They need not add up to 1. */
  prices: number[];
  /** The venue's id for each outcome's order book. */
  tokens: string[];
  volume24h: number;
  /** A game's start, and otherwise the venue's end date. */
  closesAtMs: number;
  /** Set on a game whose start the venue gives. */
  startsAtMs?: number;
  /** Set on what is or may be a game, while the venue does not say when it starts. */
  isStartInDoubt?: true;
  open: boolean;
  /** The listing shows sellers of every outcome. This is only a hint: the order books decide. */
  hasSellers: boolean;
  /**
   * In the order of `outcomes`: from the listing, and from the books once the market is chosen. It is absent where an
   * outcome has no sellers, and in the records of release 0.1.0.
   */
  bestPrices?: BestPrices[];
  /** The market's public page. */
  link: string | null;
}

/** The shares on offer at one price of an order book. */
export interface Level {
  priceMicros: number;
  sharesMicros: number;
}

/** The top of one outcome's order book. */
export interface BestPrices {
  bidMicros: number;
  askMicros: number;
}

/** Each outcome's price at one moment, in the order of the market's outcomes. They need not add up to 1. */
export interface SeenPrices {
  pricesMicros: number[];
  seenAtMs: number;
}

/** The last crowd that the engine saw before a market closed, at most an hour before. */
export interface Closing extends SeenPrices {
  /** It differs from the market's `closesAtMs` if the venue has moved that since, or closed the market early. */
  closedAtMs: number;
}

/** What is known of a market's prices since its play. */
export interface MarketPrices {
  /** As the venue listed them at the last poll or `settle` before the market's result. */
  listed: SeenPrices | null;
  closing: Closing | null;
}

export interface MarketResult {
  /** What a share of each outcome pays. */
  payoutsMicros: number[];
  /** Null unless one outcome pays in full. */
  winner: string | null;
  /** When it resolved according to the venue, or else when Pitboss first saw the result. */
  resolvedAtMs: number;
}

/** A `waiting` market is closed without a result. A `void` one was cancelled, or stayed unresolved too long. */
export type ResolutionState = "open" | "waiting" | "disputed" | "overdue" | "resolved" | "void";

export function isSettled(state: ResolutionState | null): boolean {
  return state === "resolved" || state === "void";
}

export interface MarketStatus {
  state: ResolutionState;
  /** Set when the state is `resolved`. */
  result: MarketResult | null;
}

export type IneligibleReason =
  | "closed"
  | "too-soon"
  | "too-far"
  | "no-start"
  | "favourite"
  | "no-sellers"
  | "no-price"
  | "subject"
  | "category-cap"
  | "played"
  | "vetoed";

/** Best level first on both sides. A market with no book has two empty sides. */
export interface Book {
  bids: Level[];
  asks: Level[];
  lastTradeMicros: number | null;
}
