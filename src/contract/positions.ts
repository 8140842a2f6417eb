import type { Bet, Round } from "./records.js";

/** Some bets that await their result. */
export interface Positions {
  bets: number;
  /** How many of them have no known price. They are in neither `valueMicros` nor `gainMicros`. */
  unpriced: number;
  costMicros: number;
  /** Both are null if no bet has a price. */
  valueMicros: number | null;
  gainMicros: number | null;
}

export interface AgentPositions extends Positions {
  agent: string;
  name: string;
}

export interface OpenPositions {
  agents: AgentPositions[];
  all: Positions;
  /** When the oldest of the prices was seen. */
  oldestPriceAtMs: number | null;
}

export function isPending({ state }: Pick<Round, "state">): boolean {
  return state === "running" || state === "awaiting_resolution";
}

/** What an open bet has gained or lost at the present price, or null if that is unknown. */
export function gainOf({ valueNowMicros = null, costMicros }: Bet): number | null {
  return valueNowMicros === null ? null : valueNowMicros - costMicros;
}

/** `pending` is newest first, so an agent has its newest name. */
export function openPositionsOf(pending: Round[]): OpenPositions {
  const withBets = pending.filter(({ entries }) => entries.some(({ bet }) => bet));
  const held = withBets.flatMap(({ entries }) =>
    entries.flatMap(({ agent, name, bet }) => (bet ? { agent, name, bet } : [])),
  );
  const agents = [...new Set(held.map(({ agent }) => agent))].map((agent) => {
    const own = held.filter((each) => each.agent === agent);
    return { agent, name: own[0]?.name ?? agent, ...totalOf(own.map(({ bet }) => bet)) };
  });
  const seenAtMs = withBets.flatMap(({ listedNow }) => listedNow?.seenAtMs ?? []);
  return {
    agents,
    all: totalOf(held.map(({ bet }) => bet)),
    oldestPriceAtMs: seenAtMs.length > 0 ? Math.min(...seenAtMs) : null,
  };
}

function totalOf(bets: Bet[]): Positions {
  const priced = bets.filter((bet) => gainOf(bet) !== null);
  const costOf = (some: Bet[]): number => some.reduce((sum, bet) => sum + bet.costMicros, 0);
  const valueMicros = priced.length > 0 ? priced.reduce((sum, bet) => sum + (bet.valueNowMicros ?? 0), 0) : null;
  return {
    bets: bets.length,
    unpriced: bets.length - priced.length,
    costMicros: costOf(bets),
    valueMicros,
    gainMicros: valueMicros === null ? null : valueMicros - costOf(priced),
  };
}
