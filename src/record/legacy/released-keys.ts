// The keys of the released formats, in their order. These lists are frozen: a key that none has comes after them.
import type { Format } from "../formats.js";

const keys = (names: string): string[] => names.split(/\s+/);

/** The rules that each released format added. A rule that is not listed is new in the current format. */
export const releasedRules: Partial<Record<Format, string[]>> = {
  1: keys(`bet_seconds finish_seconds stake slippage max_limit_price quote_max_chars memory_rounds sweep_hour_utc
    sweep_seconds sweep_markets min_minutes_to_close max_days_to_close max_favourite_price
    max_category_share category_window_hours category_min_rounds rounds_per_day rounds_at_once spread_slots
    void_wait_minutes void_wait_max_minutes unresolved_void_days high_stakes_friday high_stakes_stake
    high_stakes_hour_utc summoned_per_day bootstrap_resamples bootstrap_seed min_scored_forecasts
    min_coverage confirm_min_events`),
  2: [],
};

export const releasedKeys = {
  round: keys(`round_id market_id slug question outcomes prices_at_start end_date started_at state winner resolved_at
    market_link exhibition exclusion thread_tweet_id results_tweet_id split entries stake high_stakes crowd
    humans sealed condition_id event category kind season_start swept_before payouts void rehearsal ended_at
    salt`),
  entry: keys(`agent name color outcome avg_price shares_filled stake_filled confidence rationale quote statement
    decided_s exit_reason model_reported cli_version payout pnl won tweet_id transcript tail_url fade_url
    wallet wallet_url txs model_requested model_switched limit_price orders asks`),
  betsCsv: keys(`round_id market_id question state winner agent outcome avg_price shares_filled stake_filled confidence
    decided_s exit_reason model_reported payout pnl rationale quote condition_id exclusion won orders
    rehearsal`),
  sweepRun: keys(`agent status detail n model transcript requested_model model_switched name cli_version cause timed_out
    missed self_reported excused`),
  seal: keys("date sha256 file forecasts sealed_at previous_sha256 published_at results"),
  forecastRow: keys(`agent name n offered coverage brier ci vs_crowd rank lost_to_infrastructure by_model calibration
    rank_score rank_range`),
  bettingRow: keys(`agent played wins losses no_bets win_rate net_pnl staked roi avg_entry brier streak rank name color
    beat_crowd pushes ranked`),
  crowdRecord: keys("name played wins losses win_rate net_pnl series pushes"),
  categoryTally: keys("category played wins win_rate net_pnl losses pushes"),
};

/** What format 2's hashes cover. A fact of a later format joins a hash only where it is not null. */
export const committedKeys = {
  entry: keys(`agent name outcome shares_filled stake_filled confidence rationale quote decided_s exit_reason
    model_reported cli_version wallet txs model_requested model_switched limit_price orders asks`),
  sweepRun: keys("agent name cli_version cause timed_out missed self_reported"),
};

export const lastFormatWithFixedHashes: Format = 2;
