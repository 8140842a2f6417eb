// The entries of the index of questions: one for each market, however often it was played.
import type { ResolutionState } from "../../contract/market.js";
import type { PublicMarket } from "../../record/facts/market.js";
import type { PublicRecord } from "../../record/public-record.js";
import { resultOf } from "../../record/stats/round-outcome.js";
import type { MarketPlays, SweepRow } from "./market-plays.js";

export interface ListedQuestion {
  question: string;
  /** All of them if the question leaves one unnamed, such as the other team, for the browser's search to find. */
  outcomes: string[];
  closesAtMs: number;
  /** The market's state by its sweep. Without one, a round tells only what its own page does. */
  state: ResolutionState | "being played" | "void round";
  winner: string | null;
  sweepRows: (SweepRow & { isVoid: boolean })[];
  rounds: { id: number; isVoid: boolean }[];
}

export const roundStates = {
  running: "being played",
  awaiting_resolution: "waiting",
  resolved: "resolved",
  void: "void round",
} as const;

/** The latest close comes first. Only that month's sweeps are read. */
export function questionsIn(month: string, plays: MarketPlays, record: PublicRecord): ListedQuestion[] {
  const { sweepDates = [], rounds = [] } = plays.months.get(month) ?? {};
  const entries = new Map<string, ListedQuestion>();
  const entryOf = ({ conditionId, question, outcomes, closesAtMs }: PublicMarket): ListedQuestion => {
    const blank: ListedQuestion = {
      question,
      outcomes: outcomes.every((outcome) => /^(yes|no)$/i.test(outcome) || question.includes(outcome)) ? [] : outcomes,
      closesAtMs,
      state: "void round",
      winner: null,
      sweepRows: [],
      rounds: [],
    };
    if (!entries.has(conditionId)) entries.set(conditionId, blank);
    return entries.get(conditionId) as ListedQuestion;
  };
  for (const date of sweepDates) {
    const months = plays.monthsOf(date);
    const sweep = record.sweepOn(date);
    for (const [position, { market, status, void: voided }] of sweep.markets.entries()) {
      if (months[position] !== month) continue;
      const entry = entryOf(market);
      entry.sweepRows.push({ date, position, isVoid: Boolean(sweep.void ?? voided) });
      entry.state = status.state;
      entry.winner = status.result?.winner ?? null;
    }
  }
  for (const round of rounds) {
    const entry = entryOf(round.market);
    entry.rounds.push({ id: round.id, isVoid: round.state === "void" });
    if (entry.sweepRows.length > 0 || round.state === "void") continue;
    entry.state = roundStates[round.state];
    entry.winner = resultOf(round)?.winner ?? null;
  }
  return [...entries.values()].sort((left, right) => right.closesAtMs - left.closesAtMs);
}
