// What a void or its reversal would do. The void itself starts from the same preview, so the two cannot disagree.

import type { SweepVoidPreview, VoidPreview } from "../../../contract/answers.js";
import { Refusal } from "../../../contract/failure.js";
import { isSettled, type Market } from "../../../contract/market.js";
import type { Round, SweepPart } from "../../../contract/records.js";
import { partWords } from "../../../record/codes/play-incidents.js";
import { placesIn, roundAccountWords, sweepAccountWords } from "../../../record/codes/void-accounts.js";
import { profitChanges } from "../../../record/rules/profit-change.js";
import { beganAfterResult } from "../../play/markets/late-rounds.js";
import type { JobRunner } from "../../publish/jobs/jobs.js";
import { snapshotInputsOf } from "../../publish/jobs/read-snapshot.js";
import type { HomeReader } from "../../store/home-reader.js";
import type { Store } from "../../store/store.js";
import { checkedPart } from "./sweep-parts.js";

export interface PreviewSources {
  runJob: JobRunner;
  /** Brings the markets' results up to date. False if the venue did not answer. */
  pollForResults(markets: Market[]): Promise<boolean>;
}

export async function previewRoundVoid(
  reader: HomeReader,
  { runJob, pollForResults }: PreviewSources,
  { roundId, reverse = false }: { roundId: number; reverse?: boolean },
): Promise<VoidPreview> {
  const { store } = reader;
  const { market, endedAtMs, status } = store.rounds.get(roundId);
  // The market may have resolved since the last poll, especially if the engine was stopped.
  const isCurrent = endedAtMs === null || status.result !== null || (await pollForResults([market]));
  const round = checkedRound(store, roundId, reverse);
  const { result } = round.status;
  const profits = result && (reverse ? profitChanges(round, null, result) : profitChanges(round, result, null));
  const changes = result
    ? await runJob({ name: "roundVoidEffect", input: roundId, snapshotInputs: snapshotInputsOf(reader) })
    : [];
  const accountParams = { exchange_unreachable: !result && !isCurrent, profits };
  return { round, resultKnown: result !== null, account: roundAccountWords(accountParams), accountParams, changes };
}

/** The round, if it can be voided now, or with `reverse` if its void can be reversed. */
export function checkedRound(store: Store, roundId: number, reverse: boolean): Round {
  const round = store.rounds.get(roundId);
  const refusal = reverse
    ? whyNotReversible(store, round)
    : round.void && `Round ${roundId} is already void: ${round.void.reason}`;
  if (refusal) throw new Refusal(refusal);
  return round;
}

function whyNotReversible(store: Store, round: Round): string | null {
  const { id, void: voided, status } = round;
  if (!voided) return `Round ${id} is not void.`;
  if (voided.cause !== "operator")
    return `Round ${id} is void for the cause "${voided.cause}". Only your own void can be reversed.`;
  if (store.rounds.wasCutShort(id))
    return `Round ${id} was voided while it ran, so its agents did not all get their time. It stays void.`;
  if (store.rounds.saltOf(id) === null) return `The bets of round ${id} were lost with the old home, so it stays void.`;
  if (beganAfterResult(store, round))
    return `The market of round ${id} had resolved before it began, so it stays void.`;
  return status.state === "void" ? `The market of round ${id} is void, so the round stays void.` : null;
}

export async function previewSweepVoid(
  reader: HomeReader,
  { runJob, pollForResults }: PreviewSources,
  { reverse = false, ...part }: SweepPart & { reverse?: boolean },
): Promise<SweepVoidPreview> {
  const { store } = reader;
  const awaited = checkedPart(store.sweeps.get(part.date), part, reverse).markets.filter(
    ({ status }) => !isSettled(status.state),
  );
  const isCurrent = awaited.length === 0 || (await pollForResults(awaited.map(({ market }) => market)));
  const { named, markets, changed } = checkedPart(store.sweeps.get(part.date), part, reverse);
  const changes = await runJob({ name: "sweepVoidEffect", input: changed, snapshotInputs: snapshotInputsOf(reader) });

  const known = markets.filter(({ status }) => status.result !== null).length;
  const told = known > 0 ? changes : [];
  const accountParams = {
    exchange_unreachable: !isCurrent,
    markets: markets.length,
    known_results: known,
    before: placesIn(told, "before"),
    after: placesIn(told, "after"),
  };
  const account = sweepAccountWords(accountParams);
  return { date: part.date, subject: partWords(named), resultKnown: known > 0, account, accountParams, changes };
}
