import type { Rules } from "../../contract/rules.js";
import { microsPerUnit, toMicros } from "../../contract/units.js";
import type { Level } from "../venues/venue.js";

export interface Purchase {
  sharesMicros: number;
  costMicros: number;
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
  for (const level of asks.filter(({ priceMicros }) => priceMicros > 0 && priceMicros <= limitMicros)) {
    const price = BigInt(level.priceMicros);
    const affordable = (budget - spent) / price;
    const taken = affordable < BigInt(level.sharesMicros) ? affordable : BigInt(level.sharesMicros);
    shares += taken;
    spent += taken * price;
  }
  return { sharesMicros: Number(shares), costMicros: Number(spent / BigInt(microsPerUnit)) };
}
