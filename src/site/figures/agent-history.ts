// What one contestant played with, bet and lost, from the results files and the rounds.
import type { Series } from "../../contract/standings.js";
import { secondMs } from "../../contract/units.js";
import type { EntryJson, RoundJson } from "../../record/schemas/rounds.js";
import type { SweepDay } from "../publication.js";
import { lossWords } from "../words.js";

/** Sweeps in a row with one model. */
export interface ModelSpell {
  model: string;
  from: string;
  to: string;
  sweeps: number;
}

export interface LostDay {
  date: string;
  questions: number;
  cause: string;
}

export interface OwnEntry {
  round: RoundJson;
  entry: EntryJson;
}

export function modelSpellsOf(days: SweepDay[], agent: string): ModelSpell[] {
  const spells: ModelSpell[] = [];
  for (const { seal, results } of days) {
    const model = results.runs.find((run) => run.agent === agent)?.requested_model;
    if (model === undefined) continue;
    const last = spells.at(-1);
    if (last?.model === model) Object.assign(last, { to: seal.date, sweeps: last.sweeps + 1 });
    else spells.push({ model, from: seal.date, to: seal.date, sweeps: 1 });
  }
  return spells;
}

/** The counted sweeps in which infrastructure kept the agent from answering. */
export function lostDaysOf(days: SweepDay[], agent: string): LostDay[] {
  return days.flatMap(({ seal, results }) => {
    const run = results.runs.find((each) => each.agent === agent);
    if (!run || results.exclusion || results.void || !(run.status === "infra" || run.excused)) return [];
    const cause = run.excused ? `excused by the operator: ${run.excused.reason}` : lossWords(run);
    const missed = new Set(run.missed.map(({ market_id }) => market_id));
    const lost = results.markets.filter(
      (market) => !market.void && (run.status === "infra" || missed.has(market.market_id)),
    );
    return { date: seal.date, questions: lost.length, cause };
  });
}

export function entriesOf(rounds: RoundJson[], agent: string): OwnEntry[] {
  return rounds.flatMap((round) => round.entries.flatMap((entry) => (entry.agent === agent ? { round, entry } : [])));
}

/** The total at the end of each round that counts, in the order of their results. */
export function runningProfitOf(entries: OwnEntry[]): Series {
  let total = 0;
  return entries
    .filter(({ round }) => round.state === "resolved" && !round.exhibition)
    .sort((left, right) => (left.round.resolved_at ?? 0) - (right.round.resolved_at ?? 0))
    .map(({ round, entry }) => {
      total += entry.pnl ?? 0;
      return [(round.resolved_at ?? round.started_at) * secondMs, total];
    });
}
