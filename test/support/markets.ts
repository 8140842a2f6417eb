import type { Market } from "../../src/contract/market.js";

export const noon = Date.parse("2026-10-12T12:00:00Z");

/** A market that is eligible at `noon`. */
export function marketOf(id: string, own: Partial<Market> = {}): Market {
  const names = { conditionId: `0x${id}`, id, slug: id, event: id, category: "sports", question: `Question ${id}?` };
  const trading = { outcomes: ["Yes", "No"], prices: [0.6, 0.4], tokens: ["1", "2"], volume24h: 0 };
  const state = { closesAtMs: noon + 86_400_000, open: true, hasSellers: true };
  return { ...names, ...trading, ...state, description: "", tags: [], link: null, ...own };
}
