import * as z from "zod";
import { rulesSchema } from "../../contract/rules.js";
import { currentFormat, type Format, formats } from "../formats.js";
import { addedIn } from "../legacy/added-keys.js";

/** The rules that each released format added. A rule that is not listed is new in the current format. */
const releasedRules: Partial<Record<Format, string[]>> = {
  1: [
    "bet_seconds",
    "finish_seconds",
    "stake",
    "slippage",
    "max_limit_price",
    "quote_max_chars",
    "memory_rounds",
    "sweep_hour_utc",
    "sweep_seconds",
    "sweep_markets",
    "min_minutes_to_close",
    "max_days_to_close",
    "max_favourite_price",
    "max_category_share",
    "category_window_hours",
    "category_min_rounds",
    "rounds_per_day",
    "rounds_at_once",
    "spread_slots",
    "void_wait_minutes",
    "void_wait_max_minutes",
    "unresolved_void_days",
    "high_stakes_friday",
    "high_stakes_stake",
    "high_stakes_hour_utc",
    "summoned_per_day",
    "bootstrap_resamples",
    "bootstrap_seed",
    "min_scored_forecasts",
    "min_coverage",
    "confirm_min_events",
  ],
};

export const publishedRulesSchema = z.object(
  Object.fromEntries(
    Object.entries(rulesSchema.shape).map(([rule, schema]) => {
      const firstFormat = formats.find((format) => releasedRules[format]?.includes(rule)) ?? currentFormat;
      return [rule, addedIn<z.ZodType<number | boolean>>(firstFormat, schema)];
    }),
  ),
);
