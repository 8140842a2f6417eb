import type { Market, MarketStatus } from "../../../contract/market.js";
import type { Round } from "../../../contract/records.js";
import type { ResultParams } from "../../../record/codes/play-incidents.js";
import { resultChangeWords } from "../../../record/codes/play-incidents.js";
import { wordedVoid } from "../../../record/codes/void-codes.js";
import { auditActions, auditSubjects, incidentSubjects } from "../../../record/ledger/subjects.js";
import { profitChanges } from "../../../record/rules/profit-change.js";
import type { EngineContext } from "../../store/commit.js";
import { reportIncident } from "../../store/report-incidents.js";
import { beganAfterResult } from "./late-rounds.js";

/** Makes public that the venue changed a result. Call it in the commit that stores the new one. */
export function recordCorrection(
  context: EngineContext,
  market: Market,
  before: MarketStatus,
  after: MarketStatus,
): void {
  const { store } = context;
  const [from, to] = [resultParamsOf(before), resultParamsOf(after)];
  const voided = store.rounds.onMarket(market.conditionId);
  const isStillVoid = (round: Round): boolean =>
    after.state === "void" ||
    beganAfterResult(store, round) ||
    store.rounds.wasCutShort(round.id) ||
    store.rounds.saltOf(round.id) === null;
  if (voided?.void?.cause === "market" && !isStillVoid(voided)) {
    const grounds = wordedVoid({ code: "result_corrected", params: {} });
    store.rounds.reverseVoid(voided.id, grounds, context.clock.nowMs());
    context.audit("engine", auditActions.unvoid, auditSubjects.round(voided.id), grounds.reason);
  }

  const round = store.rounds.onMarket(market.conditionId);
  const standing = round?.void ? undefined : round;
  const change = resultChangeWords(from, to);
  context.audit("engine", auditActions.correct, auditSubjects.market(market.id), `The result changed ${change}.`);
  reportIncident(context, incidentSubjects.correction(market.conditionId), {
    code: "result_corrected",
    params: {
      market_id: market.id,
      question: market.question,
      from,
      to,
      round_id: standing?.id ?? null,
      profits: standing ? profitChanges(standing, before.result, after.result) : null,
      sweep_date: store.sweeps.dateOfMarket(market.conditionId),
    },
    roundId: round?.id ?? null,
  });
}

function resultParamsOf({ state, result }: MarketStatus): ResultParams {
  if (!result) return { state: state === "void" ? "cancelled" : "undecided", winner: null, resolved_at_ms: null };
  const { winner, resolvedAtMs } = result;
  return { state: winner === null ? "split" : "won", winner, resolved_at_ms: resolvedAtMs };
}
