// The incidents that are about a round, a sweep, a run or a result.

import type { Incident } from "../../contract/records.js";
import type { ProfitChange, RoundAccount, SweepAccount } from "../../contract/void-accounts.js";
import { sweepVoidEffectWords, sweepVoidWords } from "../../text/actions.js";
import { formatUtc } from "../../text/format.js";
import { oneLine } from "../../text/trim.js";
import type { CodeTable } from "./code-table.js";
import { profitChangeWords, roundAccountWords, sweepAccountWords } from "./void-accounts.js";
import { type CodedVoid, type LostRun, lostRunWords, wordedVoid } from "./void-codes.js";

export type IncidentWords = Pick<Incident, "cause" | "title" | "what" | "fix">;

type RoundChoice = { round_id: number; reason: string } & RoundAccount;

/** A sweep, or one of its markets, or the run of the agent with that name. */
export type PartParams = { date: string; market_id: string | null; agent: string | null; name: string | null };
type SweepChoice = PartParams & { reason: string } & SweepAccount;

export type ResultParams = {
  state: "won" | "split" | "cancelled" | "undecided";
  winner: string | null;
  resolved_at_ms: number | null;
};

type Correction = {
  market_id: string;
  question: string;
  from: ResultParams;
  to: ResultParams;
  /** Null, like `profits`, unless a round that stands follows the result. */
  round_id: number | null;
  profits: ProfitChange[] | null;
  sweep_date: string | null;
};

const missedSweepWords = {
  paused: "Play was paused.",
  budget: "The operator's budget did not allow one.",
  engine: "The engine was not running, or could not start a sweep.",
};

export type WhyMissed = keyof typeof missedSweepWords;

const voidForAllWords = "The round is void for every agent, and counts in no table.";

export const playIncidentCodes = {
  round_void: (params: { round_id: number; void_code: CodedVoid["code"]; void_params: CodedVoid["params"] }) => {
    const voided = wordedVoid({ code: params.void_code, params: params.void_params } as CodedVoid);
    return {
      cause: voided.cause,
      title: `Round ${params.round_id} is void`,
      what: voided.reason,
      fix: voided.selfReportedBy
        ? "The round is void for every agent. For its place in the betting table, this one counts as not having bet."
        : voidForAllWords,
    };
  },
  round_voided_by_operator: (choice: RoundChoice) => ({
    cause: "operator",
    title: `Round ${choice.round_id} is void`,
    what: withAccount(choice.reason, roundAccountWords(choice)),
    fix: voidForAllWords,
  }),
  round_void_reversed: (choice: RoundChoice) => ({
    cause: "operator",
    title: `The void of round ${choice.round_id} is reversed`,
    what: withAccount(choice.reason, roundAccountWords(choice)),
    fix: "The round stands as it was played.",
  }),
  sweep_voided_by_operator: (choice: SweepChoice) => sweepChoiceWords(choice, false),
  sweep_void_reversed: (choice: SweepChoice) => sweepChoiceWords(choice, true),
  sweep_runs_lost: ({ date, runs }: { date: string; runs: LostRun[] }) => ({
    cause: runs[0]?.cause ?? "engine",
    title: `Forecasts of ${date} were lost to infrastructure`,
    what: runs.map(lostRunWords).join(" "),
    fix: runs.some((run) => run.self_reported)
      ? "They do not lower coverage. Those lost by an agent's own account lower the share that it answered."
      : "They are not missed forecasts, and do not lower coverage.",
  }),
  sweep_discarded: ({ date }: { date: string }) => ({
    cause: "engine",
    title: `The sweep of ${date} was interrupted`,
    what: "The engine stopped before anyone had answered.",
    fix: "It starts afresh on fresh prices, once, if the budget allows.",
  }),
  sweep_sealed_late: ({ date, minutes }: { date: string; minutes: number }) => ({
    cause: "engine",
    title: `The sweep of ${date} was sealed late`,
    what: `It was sealed ${minutes} minutes after its start, because the engine stopped or stood still, or its clock moved.`,
    fix: "No run had more time. A market that had resolved by then is not scored.",
  }),
  sweep_without_end_prices: ({ date, late }: { date: string; late: boolean }) => ({
    cause: late ? "engine" : "venue",
    title: `The sweep of ${date} has no end prices`,
    what: late ? "The engine restarted too long after the sweep's end." : "The exchange did not answer at the seal.",
    fix: "The strict reading uses the prices of the sweep's start, so it cannot tell if an agent copied a later price.",
  }),
  sweep_without_markets: ({ date }: { date: string }) => ({
    cause: "market",
    title: `No market for the sweep of ${date}`,
    what: "No open market passed the eligibility rules without having been swept before.",
    fix: "The sweep runs later that day if one appears.",
  }),
  sweeps_missed: ({ days, from, to, why }: { days: number; from: string; to: string; why: WhyMissed }) => ({
    cause: why === "engine" ? "engine" : "operator",
    title: days === 1 ? `No sweep on ${from}` : `No sweep on ${days} days from ${from} to ${to}`,
    what: missedSweepWords[why],
    fix: "A missed day is not made up, and counts against nobody.",
  }),
  result_corrected: ({ market_id, question, from, to, round_id, profits, sweep_date }: Correction) => ({
    cause: "market",
    title: `The result of market ${oneLine(market_id)} was corrected`,
    what: [
      `The exchange changed the result of "${oneLine(question)}" ${resultChangeWords(from, to)}.`,
      profits && `Round ${round_id} follows it. ${profitChangeWords(profits)}`,
      sweep_date && `The scores of the sweep of ${sweep_date} follow it.`,
    ]
      .filter(Boolean)
      .join(" "),
    fix: "The earlier result stays in the record, and every score uses the new one.",
  }),
  transcript_withdrawn: ({ run_id, path, reason }: { run_id: number; path: string; reason: string }) => ({
    cause: "operator",
    title: `The transcript of run ${run_id} is withdrawn`,
    what: reason,
    fix: `The site does not carry ${path}. No score changes.`,
  }),
} satisfies CodeTable<IncidentWords>;

/** Such as "the sweep of 2026-10-12", or "market 7 in the sweep of 2026-10-12". */
export function partWords({ date, market_id, name }: PartParams): string {
  const sweep = `the sweep of ${date}`;
  if (market_id !== null) return `market ${oneLine(market_id)} in ${sweep}`;
  return name === null ? sweep : `the run of ${name} in ${sweep}`;
}

/** The times are given only where nothing else differs. */
export function resultChangeWords(from: ResultParams, to: ResultParams): string {
  const undated = ({ state, winner }: ResultParams): string => oneLine(winner ?? (state === "split" ? "50/50" : state));
  const dated = (result: ResultParams): string =>
    undated(result) + (result.resolved_at_ms === null ? "" : ` at ${formatUtc(result.resolved_at_ms)}`);
  const wordsOf = undated(from) === undated(to) ? dated : undated;
  return `from ${wordsOf(from)} to ${wordsOf(to)}`;
}

function sweepChoiceWords(choice: SweepChoice, reverse: boolean): IncidentWords {
  const part = { date: choice.date, agent: choice.agent ?? undefined };
  return {
    cause: "operator",
    title: sweepVoidWords(part, partWords(choice), reverse),
    what: withAccount(choice.reason, sweepAccountWords(choice)),
    fix: sweepVoidEffectWords(part, reverse),
  };
}

function withAccount(reason: string, account: string | null): string {
  return account ? `${reason} (${account})` : reason;
}
