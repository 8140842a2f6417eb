import type { Market } from "./market.js";

/** The outcomes that were given a probability from `low` up to `high`. The last bin includes 1. */
export interface CalibrationBin {
  low: number;
  high: number;
  n: number;
  meanForecast: number | null;
  /** The share of those outcomes that happened. */
  observed: number | null;
}

/** An agent's mean Brier score beside the crowd's, on one day or in one category. */
export interface GroupScore {
  key: string;
  n: number;
  brier: number;
  crowdBrier: number;
}

export interface ScoredCall {
  date: string;
  runId: number;
  market: Pick<Market, "id" | "conditionId" | "question" | "category">;
  winner: string;
  /** What the agent and the crowd gave the winner. */
  probability: number;
  crowdProbability: number;
  /** What the closing prices gave it, if the market has any. */
  closingProbability: number | null;
  brier: number;
  crowdBrier: number;
}

/** Why an agent stands where it does, from the forecasts that count. */
export interface AgentProfile {
  agent: string;
  name: string;
  /** Newest first. */
  days: (GroupScore & { runId: number })[];
  /** Largest first. */
  categories: GroupScore[];
  calibration: CalibrationBin[];
  /** Where the crowd beat it by most, worst first. */
  worstMisses: ScoredCall[];
}
