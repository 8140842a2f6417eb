import type { Level } from "../../contract/market.js";
import type { Rules } from "../../contract/rules.js";
import { microsPerUnit, toMicros } from "../../contract/units.js";

export interface Purchase {
  sharesMicros: number;
  costMicros: number;
  /** The levels that were taken from. Walking only these gives the same purchase. */
  asks: Level[];
}

/** The agent's own maximum, or the best ask plus the slippage. */
export function limitPriceMicros(bestAskMicros: number, maxPrice: number | null, rules: Rules): number {
  const wantedMicros = maxPrice === null ? bestAskMicros + toMicros(rules.slippage) : toMicros(maxPrice);
  return Math.min(wantedMicros, toMicros(rules.max_limit_price));
}

/** What the stake buys from asks that come cheapest first. Each level is paid at its own price. */
export function walkAsks(asks: Level[], limitMicros: number, stakeMicros: number): Purchase {
  // Costs are kept exact, in millionths of millionths, and rounded down once.
  const budget = BigInt(stakeMicros) * BigInt(microsPerUnit);
  let spent = 0n;
  let shares = 0n;
  const walked: Level[] = [];
  for (const level of asks.filter(({ priceMicros }) => priceMicros > 0 && priceMicros <= limitMicros)) {
    const price = BigInt(level.priceMicros);
    const affordable = (budget - spent) / price;
    const taken = affordable < BigInt(level.sharesMicros) ? affordable : BigInt(level.sharesMicros);
    if (taken > 0n) walked.push(level);
    shares += taken;
    spent += taken * price;
  }
  return { sharesMicros: Number(shares), costMicros: Number(spent / BigInt(microsPerUnit)), asks: walked };
}
