import type { TokenCounts, Usage } from "./agent.js";
import type { Price, Rates } from "./contestant.js";

const tokensPerPrice = 1_000_000;

/** A higher cost, worked out from what an agent says, is not believed. */
export const maxRunUsd = 1000;

/** The CLI's own figure, else the tokens at the price, else unknown. */
export function costOf(usage: Usage, price: Price | null): number | null {
  return withCost(usage, price).costUsd;
}

export function priced(usage: Usage, price: Price | null): Usage {
  const pricedUsage = withCost(usage, price);
  // The tokens may come from a file that the agent can write.
  return (pricedUsage.costUsd ?? 0) <= maxRunUsd ? pricedUsage : usage;
}

/** A helper model with no rates is left out, and a cache write with no rate counts as input. Either makes a lower bound. */
function withCost(usage: Usage, price: Price | null): Usage {
  const { costUsd, inputTokens, outputTokens, helpers = [] } = usage;
  if (costUsd !== null || price === null || (inputTokens === null && outputTokens === null)) return usage;
  const own = (count: keyof TokenCounts): number =>
    helpers.reduce((rest, helper) => rest - (helper[count] ?? 0), usage[count] ?? 0);
  const ownTokens = {
    inputTokens: own("inputTokens"),
    outputTokens: own("outputTokens"),
    cachedInputTokens: own("cachedInputTokens"),
    cacheWriteTokens: own("cacheWriteTokens"),
  };
  const parts = [
    { tokens: ownTokens, rates: price },
    ...helpers.map((tokens) => ({ tokens, rates: price.helpers?.find(({ model }) => model === tokens.model) })),
  ];
  const lacksRate = parts.some(
    ({ tokens, rates }) => !rates || (tokens.cacheWriteTokens && rates.cacheWrite === undefined),
  );
  return {
    ...usage,
    costUsd: parts.reduce((sum, { tokens, rates }) => sum + (rates ? costAt(rates, tokens) : 0), 0),
    ...(lacksRate && { isLowerBound: true }),
  };
}

function costAt(
  rates: Rates,
  { inputTokens, outputTokens, cachedInputTokens = 0, cacheWriteTokens = 0 }: TokenCounts,
): number {
  const read = Math.min(cachedInputTokens, inputTokens);
  const written = Math.min(cacheWriteTokens, inputTokens - read);
  const fresh = inputTokens - read - written;
  const input = fresh * rates.input + read * rates.cachedInput + written * (rates.cacheWrite ?? rates.input);
  return (input + outputTokens * rates.output) / tokensPerPrice;
}
