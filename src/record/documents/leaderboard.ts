import { roundTo } from "../../contract/units.js";
import { compareText } from "../../text/order.js";
import { profitSeries, seconds } from "../encoding/numbers.js";
import type { PublicRecord } from "../public-record.js";
import type { LeaderboardJson } from "../schemas/summaries.js";
import { groupBy } from "../stats/aggregate.js";
import { arithmeticByFormat } from "../stats/arithmetic-by-format.js";
import { type BettingRow, bettingRecordOf, bettingTableOf } from "../stats/betting-table.js";
import { type ContrarianCall, contrarianCallsOf } from "../stats/contrarian.js";
import { countedSweeps } from "../stats/what-counts.js";
import { recentSweeps, type SharedTables } from "./shared-tables.js";
import { runsByKey, sweepRunJson } from "./sweeps.js";
import { bettingRowJson, crowdRecordJson, tallyJson } from "./tables.js";

const mostContrarianCalls = 200;

export function leaderboardJson(record: PublicRecord, tables: SharedTables): LeaderboardJson {
  const allTime = tables.betting;
  const seasonRounds = tables.countedRounds.filter((round) => round.season === record.season);
  const season = bettingTableOf(record, seasonRounds, arithmeticByFormat[record.format]);
  return {
    updated_at: seconds(record.takenAtMs),
    season: tables.season,
    agents: season.rows.map(bettingRowJson),
    series: Object.fromEntries(season.rows.map((row) => [row.agent, profitSeries(row.profitSeries)])),
    crowd: crowdRecordJson(season.crowd),
    all_time: { agents: allTime.rows.map(bettingRowJson), crowd: crowdRecordJson(allTime.crowd) },
    humans: [],
    by_model: allTime.rows.flatMap(byModelJson).sort((left, right) => right.net_pnl - left.net_pnl),
    by_category: Object.fromEntries(allTime.rows.map((row) => [row.agent, byCategoryJson(row)])),
    forecast: tables.forecast,
    sweeps: record.sweeps
      .slice(-recentSweeps)
      .reverse()
      .map((sweep) => ({ date: sweep.date, runs: runsByKey(sweep).map((run) => sweepRunJson(sweep.date, run)) })),
    contrarian: newestContrarianCalls(record).map(contrarianJson),
    duels: tables.duels,
    sealed: tables.recentSeals,
    significance: tables.significance,
    rehearsal: record.rehearsal,
  };
}

function byModelJson({ agent, name, scoredEntries }: BettingRow): LeaderboardJson["by_model"] {
  return [...groupBy(scoredEntries, (scored) => scored.entry.reportedModel ?? "unknown")].map(([model, group]) => ({
    agent,
    name,
    model,
    ...tallyJson(bettingRecordOf(name, group)),
  }));
}

function byCategoryJson({ name, scoredEntries }: BettingRow): LeaderboardJson["by_category"][string] {
  return [...groupBy(scoredEntries, (scored) => scored.round.market.category)]
    .sort(([left], [right]) => compareText(left, right))
    .map(([category, group]) => {
      const { losses, pushes, ...tally } = tallyJson(bettingRecordOf(name, group));
      return { category, ...tally, losses, pushes };
    });
}

function newestContrarianCalls(record: PublicRecord): ContrarianCall[] {
  const calls: ContrarianCall[] = [];
  for (const sweep of countedSweeps(record.sweeps).reverse()) {
    if (calls.push(...contrarianCallsOf(sweep)) >= mostContrarianCalls) break;
  }
  return calls.slice(0, mostContrarianCalls);
}

function contrarianJson({ run, swept, ...call }: ContrarianCall): LeaderboardJson["contrarian"][number] {
  return {
    agent: run.agent,
    name: run.name,
    date: call.date,
    market_id: swept.market.id,
    question: swept.market.question,
    outcome: call.outcome,
    agent_p: roundTo(call.probability, 3),
    market_p: roundTo(call.crowdProbability, 3),
    gap: roundTo(call.gap, 3),
    state: ({ open: "open", scored: "resolved", unscored: "void" } as const)[call.scoring],
    winner: swept.status.result?.winner ?? null,
    right: call.right,
    condition_id: swept.market.conditionId,
  };
}
