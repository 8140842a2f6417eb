// The shapes that metrics.json and leaderboard.json share.
import * as z from "zod";
import { addedIn } from "../legacy/added-keys.js";
import {
  countSchema,
  dateSchema,
  intervalSchema,
  numberOrNull,
  seriesSchema,
  textOrNull,
  verdictSchema,
} from "./parts.js";

const meanBrier = { n: countSchema, brier: numberOrNull, ci: intervalSchema.nullable() };

const accuracySchema = z.object({
  n: countSchema,
  offered: countSchema,
  coverage: numberOrNull,
  brier: numberOrNull,
  ci: intervalSchema.nullable(),
  vs_crowd: z
    .object({
      mean_diff: z.number(),
      ci: intervalSchema,
      sign_test_p: z.number(),
      verdict: verdictSchema,
      confirmed: z.boolean(),
      events: countSchema,
      confidence_sequence: intervalSchema.nullable(),
    })
    .nullable(),
});

const pairSchema = z.object({
  a: z.string(),
  b: z.string(),
  n: countSchema,
  events: countSchema,
  sweeps: countSchema,
  mean_diff: z.number().describe("The mean over events of a's Brier score minus b's"),
  interval: intervalSchema.nullable(),
  winner: textOrNull,
});

export const forecastBlockSchema = z.object({
  agents: z.array(
    z.object({
      agent: z.string(),
      name: z.string(),
      ...accuracySchema.shape,
      rank: countSchema.nullable(),
      lost_to_infrastructure: countSchema,
      by_model: z.array(z.object({ model: z.string(), ...accuracySchema.shape, lost_to_infrastructure: countSchema })),
      calibration: z.array(
        z.object({
          low: z.number(),
          high: z.number(),
          n: countSchema,
          mean_forecast: numberOrNull,
          observed: numberOrNull,
        }),
      ),
      rank_score: addedIn(2, numberOrNull),
      rank_range: addedIn(2, z.tuple([countSchema, countSchema]).nullable()),
    }),
  ),
  crowd: z.object({ name: z.string(), ...meanBrier }),
  markets_resolved: countSchema,
  markets_open: countSchema,
  sweeps: countSchema,
  metric: z.string(),
  markets_unscored: countSchema,
  pairs: addedIn(2, z.array(pairSchema)),
});

export const tallySchema = z.object({
  played: countSchema,
  wins: countSchema,
  losses: countSchema,
  win_rate: z.number(),
  net_pnl: z.number(),
  pushes: countSchema,
});

export const bettingRowSchema = z.object({
  agent: z.string(),
  ...tallySchema.shape,
  no_bets: countSchema,
  staked: z.number(),
  roi: z.number(),
  avg_entry: numberOrNull,
  brier: numberOrNull,
  streak: z.int(),
  rank: countSchema,
  name: z.string(),
  color: z.string(),
  beat_crowd: countSchema,
  ranked: addedIn(2, z.boolean()),
});

export const crowdRecordSchema = z.object({ name: z.string(), ...tallySchema.shape, series: seriesSchema });

export const significanceSchema = z.object({
  n: countSchema,
  n_rounds: countSchema,
  n_forecasts: countSchema,
  significant: z.array(
    z.object({
      agent: z.string(),
      test: z.enum(["forecast", "betting"]),
      p: z.number(),
      direction: verdictSchema.nullable(),
    }),
  ),
  label: z.string(),
});

export const duelSchema = z.object({
  duel_id: countSchema,
  agent: z.string(),
  name: z.string(),
  old_model: z.string(),
  new_model: z.string(),
  date: dateSchema.nullable(),
  status: z.enum(["pending", "run", "posted"]),
  result: z
    .union([
      z.object({ n: z.literal(0) }),
      z.object({
        n: countSchema,
        old: numberOrNull,
        new: numberOrNull,
        diff: z.number(),
        ci: intervalSchema,
        sign_test_p: z.number(),
        verdict: z.enum(["new better", "old better", "inconclusive"]),
      }),
    ])
    .nullable(),
});

export type AccuracyJson = z.infer<typeof accuracySchema>;
export type ForecastBlockJson = z.infer<typeof forecastBlockSchema>;
export type TallyJson = z.infer<typeof tallySchema>;
export type BettingRowJson = z.infer<typeof bettingRowSchema>;
export type CrowdRecordJson = z.infer<typeof crowdRecordSchema>;
export type SignificanceJson = z.infer<typeof significanceSchema>;
export type DuelJson = z.infer<typeof duelSchema>;
