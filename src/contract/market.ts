/** A market as its venue listed it at one moment. All of its text is a stranger's. */
export interface Market {
  /** The identity. It survives a renumbering. */
  conditionId: string;
  /** The venue's short id, for prompts and people. */
  id: string;
  slug: string;
  /** A market without an event has its condition id here. */
  event: string;
  category: string;
  question: string;
  description: string;
  tags: string[];
  /** Distinct, ignoring case and outer spaces. */
  outcomes: string[];
  /** Listed prices from 0 to 1, in the order of `outcomes`. They need not add up to 1. */
  prices: number[];
  /** The venue's handle on each outcome's book. */
  tokens: string[];
  volume24h: number;
  closesAtMs: number;
  open: boolean;
  /** The listing shows sellers of every outcome. The books have the last word. */
  hasSellers: boolean;
  /** The market's public page. */
  link: string | null;
}

export interface MarketResult {
  /** What a share of each outcome pays. */
  payoutsMicros: number[];
  /** Null unless one outcome pays in full. */
  winner: string | null;
  /** The venue's time, or when Pitboss noticed. */
  resolvedAtMs: number;
}

/** `waiting` is closed without a result. `void` is cancelled, or unresolved for too long. */
export type ResolutionState = "open" | "waiting" | "disputed" | "overdue" | "resolved" | "void";

export interface MarketStatus {
  state: ResolutionState;
  /** Set when the state is `resolved`. */
  result: MarketResult | null;
}

export type IneligibleReason =
  "closed" | "too-soon" | "too-far" | "favourite" | "no-sellers" | "subject" | "category-cap" | "played" | "vetoed";
