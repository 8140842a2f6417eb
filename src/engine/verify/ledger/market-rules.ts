import type { Rules } from "../../../contract/rules.js";
import { minuteMs, toMs } from "../../../contract/units.js";
import type { PublicMarket } from "../../../record/facts/market.js";
import { closeAndPriceFaults } from "../../../record/rules/eligibility.js";
import type { LedgerState } from "./ledger-state.js";

/** A market is judged a moment before its play starts, and its close is published in whole seconds. */
const closingToleranceMs = minuteMs;

const faultWords = {
  "too-soon": "that had closed, or closed too soon",
  "too-far": "that closed too late",
  favourite: "whose favourite cost too much",
};

export interface PlayStart {
  atMs: number;
  rules: Rules;
  /** How long before the start the engine may have judged the market. What came in that time is no fault. */
  judgedWithinMs: number;
}

/**
 * Why a round or a sweep could not start on that market, as far as an export shows it. Each follows "a market". The
 * subject filter is left out, since it reads text that is not published, and differs between releases.
 */
export function* ineligibilityOf(
  market: Pick<PublicMarket, "conditionId" | "closesAtMs" | "prices">,
  { atMs, rules, judgedWithinMs }: PlayStart,
  state: LedgerState,
): Generator<string> {
  const wasKnown = (line?: { at: number }): boolean =>
    line !== undefined && (judgedWithinMs === 0 || toMs(line.at) < atMs - judgedWithinMs);
  if (wasKnown(state.vetoes.get(market.conditionId))) yield "that was vetoed";
  const result = state.resultOf(market.conditionId);
  if (result?.state === "resolved" && wasKnown(result)) yield "whose result was already in the ledger";
  if (state.amendment && !wasKnown(state.amendment)) return;
  for (const fault of closeAndPriceFaults(market, atMs, rules, closingToleranceMs + judgedWithinMs))
    yield faultWords[fault];
}
