import type { Round } from "../../contract/records.js";
import { moneyTotal, ratio } from "../encoding/numbers.js";
import type { PublicRecord } from "../public-record.js";
import type { ReportJson } from "../schemas/summaries.js";
import { groupBy, meanOrNull } from "../stats/aggregate.js";
import { arithmeticByFormat } from "../stats/arithmetic-by-format.js";
import { bettingTableOf } from "../stats/betting-table.js";
import { contestantsWith } from "../stats/contestants.js";
import { contrarianCallsOf } from "../stats/contrarian.js";
import { isoWeekOf } from "../stats/iso-week.js";
import { scoredForecastsOf, scoredMarketsOf } from "../stats/scored-markets.js";
import { countedRounds, countedSweeps, resolvedAtMsOf, type SealedSweep } from "../stats/what-counts.js";

/** One report a week, newest first. A forecast belongs to the week of its sweep, and a bet to the week of its result. */
export function reportsJson(record: PublicRecord): ReportJson[] {
  const sweeps = groupBy(countedSweeps(record.sweeps), (sweep) => isoWeekOf(Date.parse(sweep.date)));
  const rounds = groupBy(countedRounds(record.rounds), (round) => isoWeekOf(resolvedAtMsOf(round)));
  return [...new Set([...sweeps.keys(), ...rounds.keys()])]
    .sort()
    .reverse()
    .map((week) => reportJson(record, week, sweeps.get(week) ?? [], rounds.get(week) ?? []))
    .filter((report) => report.rounds + report.markets > 0);
}

function reportJson(record: PublicRecord, week: string, sweeps: SealedSweep[], rounds: Round[]): ReportJson {
  const days = sweeps.map((sweep) => ({ runs: sweep.runs, scored: scoredMarketsOf(sweep) }));
  const crowdScores = days.flatMap(({ scored }) => scored.map((market) => market.crowdBrier));
  const scores = days.flatMap(({ runs, scored }) =>
    runs.flatMap((run) => scoredForecastsOf(run, scored).map(({ brier }) => ({ agent: run.agent, brier }))),
  );
  const scoresByAgent = groupBy(scores, (score) => score.agent);
  const calls = sweeps.flatMap(contrarianCallsOf).filter((call) => call.right !== null);
  return {
    week,
    rounds: rounds.length,
    markets: crowdScores.length,
    forecast: contestantsWith(record, scoresByAgent)
      .map(({ key, name }) => {
        const own = (scoresByAgent.get(key) ?? []).map((score) => score.brier);
        return { agent: key, name, n: own.length, brier: ratio(meanOrNull(own)) };
      })
      .filter((row) => row.n > 0)
      .sort((left, right) => (left.brier ?? 0) - (right.brier ?? 0)),
    crowd_brier: ratio(meanOrNull(crowdScores)),
    betting: bettingTableOf(record, rounds, arithmeticByFormat[record.format])
      .rows.filter((row) => row.played > 0)
      .map(({ agent, name, wins, losses, profit, pushes, ranked }) => ({
        agent,
        name,
        wins,
        losses,
        profit: moneyTotal(profit),
        pushes,
        ranked,
      })),
    contrarian: calls.length === 0 ? null : { total: calls.length, right: calls.filter((call) => call.right).length },
  };
}
