// What only an agent's own page and charts show of its sweeps and rounds.
import type { Series } from "../../contract/standings.js";
import { fromMicros } from "../../contract/units.js";
import { bettingRows } from "../../record/documents/tables.js";
import type { PublicRound } from "../../record/facts/round.js";
import type { PublicEntry } from "../../record/facts/run.js";
import type { BettingFigures } from "../../record/figures/betting.js";
import { bettingRecordOf, fillPriceOf } from "../../record/stats/betting-table.js";
import { type ConfidenceLean, confidenceLeanOf } from "../../record/stats/confidence-lean.js";
import { type Call, largestCalls, matchupsOf } from "../../record/stats/matchups.js";
import { daysOf, type Ranking } from "../../record/stats/ranking.js";
import { exclusionOf, isExhibition } from "../../record/stats/round-outcome.js";
import { countedRounds, countSelfVoided } from "../../record/stats/what-counts.js";
import { type RoundSummary, roundSummaryOf } from "../components/round-summary.js";
import type { SiteData } from "../site-data.js";
import { trendOf } from "./standings.js";

const betsListed = 10;

export interface AgentHistory {
  lean: ConfidenceLean | null;
  /** The forecast with its worst Brier score, if it has one. */
  largestError: Call | null;
  bets: AgentBets;
}

export interface AgentBets {
  record: BettingFigures | null;
  /** From 0, at the start of its first round. */
  profitTrend: Series;
  /** Newest first. */
  latest: ListedBet[];
  /** The models that earned its profit. */
  models: string[];
  /** Its rounds that a fault of infrastructure voided for everyone. */
  voidRounds: number;
  selfVoided: number;
}

export interface ListedBet extends RoundSummary {
  pick: { outcome: string; price: number } | null;
  exitReason: PublicEntry["exitReason"];
  profit: number | null;
  /** The agent's total profit leaves this round out. */
  isLeftOut: boolean;
}

export function agentHistoryOf(site: SiteData, ranking: () => Ranking, agent: string): AgentHistory {
  const ofSweeps = site.fromSweeps(`errors of ${agent}`, () => {
    const days = daysOf(ranking(), agent);
    const [largestError = null] = largestCalls(matchupsOf(days, null), 1, ({ own }) => own.brier);
    return { largestError, lean: confidenceLeanOf(days, site.record.ruleBook.rules) };
  });
  return { ...ofSweeps, bets: agentBetsOf(site, agent) };
}

function agentBetsOf({ record: { rounds }, metrics }: SiteData, agent: string): AgentBets {
  const entriesIn = (some: PublicRound[]): { round: PublicRound; entry: PublicEntry }[] =>
    some.flatMap((round) => round.entries.flatMap((entry) => (entry.agent === agent ? { round, entry } : [])));
  const played = rounds.filter(({ entries }) => entries.some((entry) => entry.agent === agent));
  const counted = entriesIn(countedRounds(played));
  const scored = counted.flatMap(({ round, entry: { score } }) => (score ? { round, score } : []));
  const isLost = (round: PublicRound): boolean =>
    round.withheld.some((entry) => entry.agent === agent) && exclusionOf(round) === "infra";
  return {
    record: bettingRows.read(metrics.betting_record.agents).find((row) => row.agent === agent) ?? null,
    profitTrend: scored[0]
      ? [[scored[0].round.startedAtMs, 0], ...trendOf(bettingRecordOf(agent, scored).profitSeries)]
      : [],
    latest: entriesIn(played.slice(-betsListed))
      .reverse()
      .map(({ round, entry: { bet, exitReason, score } }) => ({
        ...roundSummaryOf(round),
        pick: bet && { outcome: bet.outcome, price: fillPriceOf(bet) },
        exitReason,
        profit: score && fromMicros(score.profitMicros),
        isLeftOut: isExhibition(round),
      })),
    models: [...new Set(counted.map(({ entry }) => entry.requestedModel))],
    voidRounds: rounds.filter(isLost).length,
    selfVoided: countSelfVoided(rounds, agent),
  };
}
