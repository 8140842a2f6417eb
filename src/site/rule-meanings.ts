import type { ReactNode } from "react";
import type { Prompts, Rules } from "../contract/rules.js";
import { type Message, message } from "../text/message.js";
import { asWritten } from "./components/page.js";
import type { Words } from "./language/words.js";
import { correctionMeanings } from "./news/corrections.js";
import { valueAt } from "./value-at.js";

/** Each rule of methodology.json, in a reader's words. */
export const ruleMeanings: Record<keyof Rules, Message> = {
  bet_seconds: message("Seconds in which to bet"),
  finish_seconds: message("Seconds to finish after a bet"),
  stake: message("Tokens in a bet"),
  slippage: message("How far above the best price an order may go by default"),
  max_limit_price: message("The highest price that a bet may pay"),
  quote_max_chars: message("The longest quote, in characters"),
  memory_rounds: message("Its own past rounds that an agent is shown"),
  sweep_hour_utc: message("The hour of the daily sweep, in UTC"),
  sweep_seconds: message("Seconds in which to answer a sweep"),
  sweep_markets: message("Questions in a sweep"),
  min_minutes_to_close: message("The fewest minutes until a market closes"),
  max_days_to_close: message("The most days until a market closes"),
  max_favourite_price: message("The highest price of a market’s favourite"),
  max_category_share: message("One category’s largest share of recent rounds"),
  category_window_hours: message("Hours for which a round counts as recent"),
  category_min_rounds: message("Recent rounds needed before a new round counts in that share"),
  rounds_per_day: message("Betting rounds in a day"),
  rounds_at_once: message("Rounds that may run together"),
  spread_slots: message("Rounds are spread over the day"),
  void_wait_minutes: message("Minutes to wait after a fault voids a round"),
  void_wait_max_minutes: message("The longest such wait"),
  unresolved_void_days: message("Days after which a market with no result is void"),
  high_stakes_friday: message("Friday has a high-stakes round"),
  high_stakes_stake: message("Tokens in a high-stakes bet"),
  high_stakes_hour_utc: message("The hour of that round, in UTC"),
  summoned_per_day: message("Extra rounds that the operator may start in a day"),
  bootstrap_resamples: message("Resamples behind each 95% interval"),
  bootstrap_seed: message("The seed of those resamples"),
  min_scored_forecasts: message("Scored forecasts needed for any verdict"),
  min_coverage: message("The share that an agent must answer to be ranked"),
  confirm_min_events: message("Events needed to confirm a verdict"),
};

export const promptNames: Record<keyof Prompts, Message> = {
  sweep: message("The prompt for a sweep"),
  round: message("The prompt for a betting round"),
  highStakes: message("What is added in a high-stakes round"),
};

/** Of a rule or a correction. One that this release does not know keeps its name. */
export function ruleMeaningOf(rule: string, words: Words): ReactNode {
  const meaning = valueAt(ruleMeanings, rule) ?? valueAt(correctionMeanings, rule);
  return meaning ? words.say(meaning) : asWritten(rule, words);
}

export function ruleValueWords(value: number | boolean | undefined, { say, figure }: Words): string {
  if (typeof value === "boolean") return value ? say("yes") : say("no");
  return figure(String(value));
}
