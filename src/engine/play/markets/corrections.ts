import type { Market, MarketStatus } from "../../../contract/market.js";
import type { Round } from "../../../contract/records.js";
import { auditActions, auditSubjects, incidentSubjects } from "../../../record/ledger/subjects.js";
import { profitChangeWords } from "../../../record/rules/profit-change.js";
import { formatUtc } from "../../../text/format.js";
import { oneLine } from "../../../text/trim.js";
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
  const wordsOf = resultWords(before) === resultWords(after) ? datedResultWords : resultWords;
  const change = `from ${wordsOf(before)} to ${wordsOf(after)}`;
  const voided = store.rounds.onMarket(market.conditionId);
  const isStillVoid = (round: Round): boolean =>
    after.state === "void" ||
    beganAfterResult(store, round) ||
    store.rounds.wasCutShort(round.id) ||
    store.rounds.saltOf(round.id) === null;
  if (voided?.void?.cause === "market" && !isStillVoid(voided)) {
    const reason = "The exchange corrected the result that had voided it.";
    store.rounds.reverseVoid(voided.id, reason, context.clock.nowMs());
    context.audit("engine", auditActions.unvoid, auditSubjects.round(voided.id), reason);
  }

  const round = store.rounds.onMarket(market.conditionId);
  const sweepDate = store.sweeps.dateOfMarket(market.conditionId);
  const effects = [
    round && !round.void && `Round ${round.id} follows it. ${profitChangeWords(round, before.result, after.result)}`,
    sweepDate && `The scores of the sweep of ${sweepDate} follow it.`,
  ];
  context.audit("engine", auditActions.correct, auditSubjects.market(market.id), `The result changed ${change}.`);
  reportIncident(context, incidentSubjects.correction(market.conditionId), {
    cause: "market",
    title: `The result of market ${oneLine(market.id)} was corrected`,
    what: [`The exchange changed the result of "${oneLine(market.question)}" ${change}.`, ...effects]
      .filter(Boolean)
      .join(" "),
    fix: "The earlier result stays in the record, and every score uses the new one.",
    roundId: round?.id ?? null,
  });
}

function resultWords({ state, result }: MarketStatus): string {
  if (result) return oneLine(result.winner ?? "50/50");
  return state === "void" ? "cancelled" : "undecided";
}

function datedResultWords(status: MarketStatus): string {
  return resultWords(status) + (status.result ? ` at ${formatUtc(status.result.resolvedAtMs)}` : "");
}
