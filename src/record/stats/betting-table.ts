import type { Score } from "../../contract/records.js";
import type { BettingRecord, BettingStanding, Series } from "../../contract/standings.js";
import { crowdName } from "../../contract/standings.js";
import { fromMicros } from "../../contract/units.js";
import type { PublicBet } from "../facts/bet.js";
import type { PublicContestant } from "../facts/contestant.js";
import type { PublicRound } from "../facts/round.js";
import type { PublicEntry } from "../facts/run.js";
import { groupBy, meanOrNull, sumOf } from "./aggregate.js";
import type { Method } from "./arithmetic.js";
import { contestantsWith, type Rosters } from "./contestants.js";
import { crowdBetOf } from "./crowd-bet.js";
import { signTestP } from "./sign-test.js";
import { countedRounds, countSelfVoided, lostRounds, resolvedAtMsOf } from "./what-counts.js";

interface ScoredRound {
  round: PublicRound;
  score: Score;
}

/** One agent's part in one resolved round. */
export interface ScoredEntry extends ScoredRound {
  entry: PublicEntry;
  crowdScore: Score | null;
}

export interface Tally extends BettingRecord {
  winRate: number;
}

export interface BettingRow extends BettingStanding, Tally {
  color: string;
  /** The unweighted mean price of the agent's fills. */
  averageEntry: number | null;
  /** The Brier score of the agent's stated confidence, over the bets that won or lost. */
  confidenceBrier: number | null;
  /** Rounds that the agent won while the Crowd lost. */
  beatCrowd: number;
  /** The sign test's p-value for the agent's profit against the Crowd's, round by round. */
  signTestP: number;
  scoredEntries: ScoredEntry[];
}

export interface BettingTable {
  rows: BettingRow[];
  crowd: Tally;
}

/** The table of those among `rounds` that count. */
export function bettingTableOf(record: Rosters & Method, rounds: readonly PublicRound[]): BettingTable {
  const lost = lostRounds(rounds);
  const withCrowd = countedRounds(rounds).map((round) => ({ round, crowdScore: crowdBetOf(round)?.score ?? null }));
  const scoredEntries = withCrowd.flatMap(({ round, crowdScore }) =>
    round.entries.flatMap((entry) => (entry.score ? { round, entry, score: entry.score, crowdScore } : [])),
  );
  const entriesByAgent = groupBy(scoredEntries, (scored) => scored.entry.agent);
  const rows = contestantsWith(record, entriesByAgent)
    .map((contestant) => rowOf(contestant, entriesByAgent.get(contestant.key) ?? []))
    .map((row) => {
      // Otherwise an agent could pick its rounds for free, by claiming an outage in the others.
      const selfVoided = countSelfVoided(lost, row.agent);
      return {
        ...row,
        selfVoided,
        ranked: record.arithmetic.isRankedBettor(
          row.played - row.noBets,
          row.played + selfVoided,
          record.ruleBook.rules,
        ),
      };
    })
    .sort((a, b) => Number(b.ranked) - Number(a.ranked) || b.profit - a.profit || b.winRate - a.winRate)
    .map((row, index) => ({ ...row, rank: index + 1 }));
  const crowdRounds = withCrowd.flatMap(({ round, crowdScore }) => (crowdScore ? { round, score: crowdScore } : []));
  return { rows, crowd: bettingRecordOf(crowdName, crowdRounds) };
}

export function bettingRecordOf(name: string, scoredEntries: readonly ScoredRound[]): Tally {
  const count = (won: boolean | null): number => scoredEntries.filter((scored) => scored.score.won === won).length;
  let profitMicros = 0;
  const profitSeries: Series = scoredEntries.map(({ round, score }) => {
    profitMicros += score.profitMicros;
    return [resolvedAtMsOf(round), fromMicros(profitMicros)];
  });
  const profit = fromMicros(profitMicros);
  return {
    name,
    played: scoredEntries.length,
    wins: count(true),
    losses: count(false),
    pushes: count(null),
    winRate: count(true) / Math.max(1, scoredEntries.length),
    profit,
    profitSeries,
  };
}

export function fillPriceOf(bet: PublicBet): number {
  return bet.costMicros / bet.sharesMicros;
}

function rowOf(
  { key, name, color }: PublicContestant,
  scoredEntries: ScoredEntry[],
): Omit<BettingRow, "rank" | "ranked" | "selfVoided"> {
  const record = bettingRecordOf(name, scoredEntries);
  const bets = scoredEntries.flatMap(({ entry, score }) => (entry.bet ? { bet: entry.bet, won: score.won } : []));
  const staked = fromMicros(sumOf(bets, ({ bet }) => bet.costMicros));
  return {
    agent: key,
    ...record,
    noBets: scoredEntries.length - bets.length,
    staked,
    roi: staked === 0 ? 0 : record.profit / staked,
    streak: streakOf(scoredEntries),
    models: [...groupBy(scoredEntries, ({ entry }) => entry.requestedModel)].map(([model, own]) => ({
      model,
      n: own.length,
    })),
    color,
    averageEntry: meanOrNull(bets.map(({ bet }) => fillPriceOf(bet))),
    confidenceBrier: meanOrNull(
      bets.flatMap(({ bet, won }) => (won === null ? [] : (bet.confidence - Number(won)) ** 2)),
    ),
    beatCrowd: scoredEntries.filter(({ score, crowdScore }) => score.won && crowdScore?.won === false).length,
    signTestP: signTestP(
      scoredEntries.flatMap(({ score, crowdScore }) =>
        crowdScore ? score.profitMicros - crowdScore.profitMicros : [],
      ),
    ),
    scoredEntries,
  };
}

/** A push neither lengthens a streak nor ends it. */
function streakOf(scoredEntries: ScoredEntry[]): number {
  return scoredEntries.reduce((streak, { score }) => {
    if (score.won === null) return streak;
    return score.won ? Math.max(streak, 0) + 1 : Math.min(streak, 0) - 1;
  }, 0);
}
