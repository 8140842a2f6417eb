import { methodologyVersion } from "../../contract/rules.js";
import { ratio, seconds } from "../encoding/numbers.js";
import type { PublicRecord } from "../public-record.js";
import type { RoundJson } from "../schemas/rounds.js";
import { benchmarkName } from "../schemas/sealed.js";
import type { MetricsJson } from "../schemas/summaries.js";
import { groupBy } from "../stats/aggregate.js";
import { ruleDifferences } from "./governance.js";
import type { SharedTables } from "./shared-tables.js";
import { bettingRowJson, crowdRecordJson } from "./tables.js";

export function metricsJson(record: PublicRecord, tables: SharedTables, rounds: RoundJson[]): MetricsJson {
  const [firstSeason] = record.ruleBook.seasons;
  return {
    benchmark: benchmarkName,
    methodology_version: methodologyVersion,
    season_start: firstSeason ? `${firstSeason}T00:00:00Z` : null,
    generated_at: seconds(record.takenAtMs),
    contestants: Object.fromEntries(
      record.roster.map(({ key, name, modelName, model, reasoning }) => [
        key,
        { name, model: modelName, model_id: model, reasoning },
      ]),
    ),
    forecast_accuracy: tables.forecast,
    significance: tables.significance,
    sealed_forecasts: tables.recentSeals,
    launch_day_duels: tables.duels,
    betting_record: {
      rounds_counted: tables.countedRounds.length,
      rounds_excluded: exclusionCounts(rounds),
      season: tables.season,
      agents: tables.betting.rows.map(bettingRowJson),
      crowd: crowdRecordJson(tables.betting.crowd),
    },
    operator: record.publisher.operator,
    site: record.publisher.site,
    rehearsal: record.rehearsal,
    standard_rules: ruleDifferences(record).length === 0,
    usage: record.spending.map((spending) => ({
      agent: spending.agent,
      name: spending.name,
      runs: spending.runs,
      input_tokens: spending.inputTokens,
      output_tokens: spending.outputTokens,
      cost_usd: ratio(spending.costUsd),
      runs_with_unknown_cost: spending.runsWithUnknownCost,
      model_switches: spending.modelSwitches,
      sweep_cost_usd: ratio(spending.sweepCostUsd),
    })),
  };
}

function exclusionCounts(rounds: RoundJson[]): Record<string, number> {
  const excluded = rounds.filter((round) => round.exhibition);
  const byReason = groupBy(excluded, (round) => round.exclusion ?? "void");
  return Object.fromEntries([...byReason].map(([reason, group]) => [reason, group.length]));
}
