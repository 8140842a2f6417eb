import { diligent, type Script } from "../../../simulation/world/agents.js";
import type { World } from "../../../simulation/world/world.js";

export const costing =
  (costUsd: number | null, inputTokens: number | null = null): Script =>
  async (turn) => ({ ...(await diligent(turn)), usage: { inputTokens, outputTokens: inputTokens && 0, costUsd } });

export function capped(world: World, dailyUsd: number | null, monthlyUsd: number | null = null) {
  world.config = { ...world.config, budget: { dailyUsd, monthlyUsd } };
  return world.open();
}

/** A diligent agent that reports this usage. */
export const using =
  (usage): Script =>
  async (turn) => ({ ...(await diligent(turn)), usage });
