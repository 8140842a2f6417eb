import type { RosterEntry } from "../../contract/contestant.js";
import type { Bet, Entry, Round, Score } from "../../contract/records.js";
import type { BettingRecord, BettingStanding, Series } from "../../contract/standings.js";
import { fromMicros } from "../../contract/units.js";
import { groupBy, meanOrNull, sumOf } from "./aggregate.js";
import { contestantsWith, type Rosters } from "./contestants.js";
import { crowdBetOf } from "./crowd-bet.js";
import { signTestP } from "./sign-test.js";
import { resolvedAtMsOf } from "./what-counts.js";

interface Settled {
  round: Round;
  score: Score;
}

/** One agent's part in one resolved round. */
export interface Play extends Settled {
  entry: Entry;
  crowdScore: Score | null;
}

export interface BettingRow extends BettingStanding {
  color: string;
  /** The unweighted mean price of its fills. */
  averageEntry: number | null;
  /** Of its stated confidence, over the bets that won or lost. */
  confidenceBrier: number | null;
  /** Rounds that it won while the Crowd lost. */
  beatCrowd: number;
  /** Of its profit against the Crowd's, round by round. */
  signTestP: number;
  plays: Play[];
}

export interface BettingTable {
  rows: BettingRow[];
  crowd: BettingRecord;
}

export const crowdName = "The Crowd";

/** `rounds` are the ones that count, in the order of their results. */
export function bettingTableOf(rosters: Rosters, rounds: readonly Round[]): BettingTable {
  const withCrowd = rounds.map((round) => ({ round, crowdScore: crowdBetOf(round)?.score ?? null }));
  const plays = withCrowd.flatMap(({ round, crowdScore }) =>
    round.entries.flatMap((entry) => (entry.score ? { round, entry, score: entry.score, crowdScore } : [])),
  );
  const playsByAgent = groupBy(plays, (play) => play.entry.agent);
  const rows = contestantsWith(rosters, playsByAgent)
    .map((contestant) => rowOf(contestant, playsByAgent.get(contestant.key) ?? []))
    .sort((left, right) => right.profit - left.profit || winRateOf(right) - winRateOf(left))
    .map((row, index) => ({ ...row, rank: index + 1 }));
  const crowdPlays = withCrowd.flatMap(({ round, crowdScore }) => (crowdScore ? { round, score: crowdScore } : []));
  return { rows, crowd: bettingRecordOf(crowdName, crowdPlays) };
}

export function bettingRecordOf(name: string, plays: readonly Settled[]): BettingRecord {
  const count = (won: boolean | null): number => plays.filter((play) => play.score.won === won).length;
  let profitMicros = 0;
  const profitSeries: Series = plays.map(({ round, score }) => {
    profitMicros += score.profitMicros;
    return [resolvedAtMsOf(round), fromMicros(profitMicros)];
  });
  const profit = fromMicros(profitMicros);
  return {
    name,
    played: plays.length,
    wins: count(true),
    losses: count(false),
    pushes: count(null),
    profit,
    profitSeries,
  };
}

export function winRateOf({ wins, played }: BettingRecord): number {
  return played === 0 ? 0 : wins / played;
}

export function fillPriceOf(bet: Bet): number {
  return bet.costMicros / bet.sharesMicros;
}

function rowOf({ key, name, color }: RosterEntry, plays: Play[]): Omit<BettingRow, "rank"> {
  const record = bettingRecordOf(name, plays);
  const bets = plays.flatMap(({ entry, score }) => (entry.bet ? { bet: entry.bet, won: score.won } : []));
  const staked = fromMicros(sumOf(bets, ({ bet }) => bet.costMicros));
  return {
    agent: key,
    ...record,
    noBets: plays.length - bets.length,
    staked,
    roi: staked === 0 ? 0 : record.profit / staked,
    streak: streakOf(plays),
    color,
    averageEntry: meanOrNull(bets.map(({ bet }) => fillPriceOf(bet))),
    confidenceBrier: meanOrNull(
      bets.flatMap(({ bet, won }) => (won === null ? [] : (bet.confidence - Number(won)) ** 2)),
    ),
    beatCrowd: plays.filter(({ score, crowdScore }) => score.won && crowdScore?.won === false).length,
    signTestP: signTestP(
      plays.flatMap(({ score, crowdScore }) => (crowdScore ? score.profitMicros - crowdScore.profitMicros : [])),
    ),
    plays,
  };
}

/** A push neither lengthens a streak nor ends it. */
function streakOf(plays: Play[]): number {
  return plays.reduce((streak, { score }) => {
    if (score.won === null) return streak;
    return score.won ? Math.max(streak, 0) + 1 : Math.min(streak, 0) - 1;
  }, 0);
}
