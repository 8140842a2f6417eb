import * as z from "zod";

const count = (initial: number, least: number, most: number): z.ZodDefault<z.ZodInt> =>
  z.int().min(least).max(most).default(initial);
const amount = (initial: number, most: number): z.ZodDefault<z.ZodNumber> =>
  z.number().positive().max(most).default(initial);

/** Every number in the rules, keyed as in `[rules]` and the export. The defaults are methodology 1.0. */
export const rulesSchema = z.strictObject({
  bet_seconds: count(300, 1, 3600),
  finish_seconds: count(30, 0, 3600),
  stake: count(100, 1, 100_000),
  slippage: z.number().min(0).max(1).default(0.05),
  max_limit_price: amount(0.99, 0.999),
  quote_max_chars: count(120, 1, 2000),
  memory_rounds: count(20, 0, 200),

  sweep_hour_utc: count(6, 0, 23),
  sweep_seconds: count(900, 1, 7200),
  sweep_markets: count(30, 1, 500),

  min_minutes_to_close: count(30, 0, 10_080),
  max_days_to_close: count(7, 1, 365),
  max_favourite_price: amount(0.85, 1),
  max_category_share: amount(0.4, 1),
  category_window_hours: count(168, 1, 8760),
  category_min_rounds: count(10, 1, 1000),

  rounds_per_day: count(5, 0, 500),
  rounds_at_once: count(3, 1, 12),
  spread_slots: z.boolean().default(true),
  void_wait_minutes: count(15, 0, 1440),
  void_wait_max_minutes: count(360, 0, 10_080),
  unresolved_void_days: count(30, 1, 365),

  high_stakes_friday: z.boolean().default(true),
  high_stakes_stake: count(500, 1, 100_000),
  high_stakes_hour_utc: count(16, 0, 23),
  summoned_per_day: count(1, 0, 100),

  bootstrap_resamples: count(2000, 40, 100_000),
  bootstrap_seed: count(20_261_009, 0, 2 ** 32 - 1),
  min_scored_forecasts: count(10, 1, 10_000),
  min_coverage: z.number().min(0).max(1).default(0.8),
  confirm_min_events: count(30, 2, 10_000),
});

export type Rules = z.infer<typeof rulesSchema>;

export const methodologyVersion = "1.0";
export const standardRules: Rules = rulesSchema.parse({}, { jitless: true });

/** Templates with `{placeholders}`. */
export interface Prompts {
  round: string;
  sweep: string;
  /** What `{high_stakes}` becomes in a high-stakes round. */
  highStakes: string;
}

/** A home's rules, prompts and seasons. After its first round or sweep, only an amendment changes them. */
export interface RuleBook {
  rules: Rules;
  prompts: Prompts;
  /** The seasons' start dates, in order. Play before the first is pre-season. From the second, the rules are frozen. */
  seasons: string[];
}
