import { type TokenCounts, type Usage, unknownUsage } from "../../../../contract/agent.js";

/** The tokens of one reply, or of several by one model. Null stands for the model that plays. */
export interface Spent extends TokenCounts {
  model: string | null;
}

/** All that a CLI let Pitboss see of what a run spent. */
export interface Spending {
  spent: Spent[];
  /** The CLI's or its server's own figure for those tokens. */
  costUsd: number | null;
  /** False if a request may have been billed without its tokens being seen. */
  isWhole: boolean;
}

export function sumOf(parts: TokenCounts[]): TokenCounts {
  const total = (count: keyof TokenCounts): number => parts.reduce((sum, part) => sum + (part[count] ?? 0), 0);
  const [cachedInputTokens, cacheWriteTokens] = [total("cachedInputTokens"), total("cacheWriteTokens")];
  return {
    inputTokens: total("inputTokens"),
    outputTokens: total("outputTokens"),
    ...(cachedInputTokens > 0 && { cachedInputTokens }),
    ...(cacheWriteTokens > 0 && { cacheWriteTokens }),
  };
}

export function usageOf({ spent, costUsd, isWhole }: Spending, isPlaying: (model: string) => boolean): Usage {
  if (spent.length === 0 && costUsd === null) return unknownUsage;
  const byModel = new Map<string | null, TokenCounts>();
  for (const part of spent) byModel.set(part.model, sumOf([part, byModel.get(part.model) ?? sumOf([])]));
  const helpers = [...byModel].flatMap(([model, tokens]) =>
    model === null || isPlaying(model) || tokens.inputTokens + tokens.outputTokens === 0 ? [] : { model, ...tokens },
  );
  return {
    ...(spent.length > 0 ? sumOf(spent) : unknownUsage),
    costUsd,
    ...(helpers.length > 0 && { helpers }),
    ...(!isWhole && { isLowerBound: true }),
  };
}
