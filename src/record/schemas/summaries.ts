import * as z from "zod";
import { addedIn } from "../legacy/added-keys.js";
import { countSchema, dateSchema, numberOrNull, seriesSchema, textOrNull, timeSchema } from "./parts.js";
import { sweepRunSchema } from "./results.js";
import { sealListSchema } from "./sealed.js";
import {
  bettingRowSchema,
  crowdRecordSchema,
  duelSchema,
  forecastBlockSchema,
  significanceSchema,
  tallySchema,
} from "./tables.js";

const seasonSchema = textOrNull.describe("The YYYY-MM in which the current season began; null in pre-season");

export const metricsSchema = z.object({
  benchmark: z.string(),
  methodology_version: z.string(),
  season_start: textOrNull,
  generated_at: timeSchema,
  contestants: z.record(
    z.string(),
    z.object({ name: z.string(), model: z.string(), model_id: z.string(), reasoning: textOrNull }),
  ),
  forecast_accuracy: forecastBlockSchema,
  significance: significanceSchema,
  sealed_forecasts: sealListSchema,
  launch_day_duels: z.array(duelSchema).max(2000),
  betting_record: z.object({
    rounds_counted: countSchema,
    rounds_excluded: z.record(z.string(), countSchema),
    season: seasonSchema,
    agents: z.array(bettingRowSchema),
    crowd: crowdRecordSchema,
  }),
  operator: textOrNull,
  site: textOrNull,
  rehearsal: z.boolean(),
  standard_rules: z.boolean(),
  usage: z.array(
    z.object({
      agent: z.string(),
      name: z.string(),
      runs: countSchema,
      input_tokens: numberOrNull,
      output_tokens: numberOrNull,
      cost_usd: numberOrNull,
      runs_with_unknown_cost: countSchema,
      model_switches: countSchema,
      sweep_cost_usd: addedIn(2, numberOrNull.describe("The mean cost of its run in a sweep")),
    }),
  ),
});

export const leaderboardSchema = z.object({
  updated_at: timeSchema,
  season: seasonSchema,
  agents: z.array(bettingRowSchema),
  series: z.record(z.string(), seriesSchema),
  crowd: crowdRecordSchema,
  all_time: z.object({ agents: z.array(bettingRowSchema), crowd: crowdRecordSchema }),
  humans: z.array(z.never()),
  by_model: z.array(z.object({ agent: z.string(), name: z.string(), model: z.string(), ...tallySchema.shape })),
  by_category: z.record(z.string(), z.array(z.object({ category: z.string(), ...tallySchema.shape }))),
  forecast: forecastBlockSchema,
  sweeps: z.array(z.object({ date: dateSchema, runs: z.array(sweepRunSchema) })),
  contrarian: z.array(
    z.object({
      agent: z.string(),
      name: z.string(),
      date: dateSchema,
      market_id: z.string(),
      question: z.string(),
      outcome: z.string(),
      agent_p: z.number(),
      market_p: z.number(),
      gap: z.number(),
      state: z.enum(["open", "resolved", "void"]),
      winner: textOrNull,
      right: z.boolean().nullable(),
      condition_id: z.string(),
    }),
  ),
  duels: z.array(duelSchema),
  sealed: sealListSchema,
  significance: significanceSchema,
  rehearsal: z.boolean(),
});

export const reportsSchema = z.array(
  z.object({
    week: z.string(),
    rounds: countSchema,
    markets: countSchema,
    forecast: z.array(z.object({ agent: z.string(), name: z.string(), n: countSchema, brier: numberOrNull })),
    crowd_brier: numberOrNull,
    betting: z.array(
      z.object({
        agent: z.string(),
        name: z.string(),
        wins: countSchema,
        losses: countSchema,
        profit: z.number(),
        pushes: countSchema,
        ranked: addedIn(2, z.boolean()),
      }),
    ),
    contrarian: z.object({ total: countSchema, right: countSchema }).nullable(),
  }),
);

export type MetricsJson = z.infer<typeof metricsSchema>;
export type LeaderboardJson = z.infer<typeof leaderboardSchema>;
export type ReportJson = z.infer<typeof reportsSchema>[number];
