import type { Usage } from "./agent.js";
import type { Price } from "./contestant.js";

const tokensPerPrice = 1_000_000;

/** A higher cost, worked out from what an agent says, is not believed. */
export const maxRunUsd = 1000;

/** The CLI's own figure, else the tokens at the price, else unknown. */
export function costOf(
  { costUsd, inputTokens, outputTokens, cachedInputTokens = 0 }: Usage,
  price: Price | null,
): number | null {
  if (costUsd !== null || price === null || (inputTokens === null && outputTokens === null)) return costUsd;
  const cached = Math.min(cachedInputTokens, inputTokens ?? 0);
  const fresh = (inputTokens ?? 0) - cached;
  return (fresh * price.input + cached * price.cachedInput + (outputTokens ?? 0) * price.output) / tokensPerPrice;
}

export function priced(usage: Usage, price: Price | null): Usage {
  const costUsd = costOf(usage, price);
  // The tokens may come from a file that the agent can write.
  return costUsd !== null && costUsd <= maxRunUsd ? { ...usage, costUsd } : usage;
}
