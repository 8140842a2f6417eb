// What the data page says of each spreadsheet's columns.
import { type Message, message } from "../text/message.js";

/** The names are separated by spaces. */
export type ColumnMeaning = [names: string, meaning: Message];

const rehearsal: ColumnMeaning = ["rehearsal", message("Whether this was a rehearsal, and no real result")];
const marketMeaning = message("The market, and how far it has got towards a result");

export const standingMeanings: ColumnMeaning[] = [
  ["agent name retired", message("The agent’s key and name, and whether it has retired")],
  ["model models", message("Its latest model, and all its models with their numbers of scored forecasts")],
  ["rank best_rank worst_rank", message("Its rank, and the best and worst rank that luck leaves open")],
  ["rank_score", message("The figure that the rank goes by. Lower is better")],
  ["n brier", message("The number of its scored forecasts, and their mean Brier score")],
  [
    "coverage answered",
    message("The share of questions that it answered: of those offered to it, and by the rule for a rank"),
  ],
  [
    "mean_diff ci_low ci_high",
    message("Its gap to the crowd, where below zero is better, and the ends of the margin for luck"),
  ],
  ["verdict confirmed", message("What that margin suggests, and whether the stricter test confirms it")],
  [
    "sweep_cost_usd sweep_cost_is_lower_bound",
    message("The cost of a sweep in US dollars, and whether the true cost may be higher"),
  ],
  rehearsal,
];

const forecast: ColumnMeaning[] = [
  ["date agent model", message("The sweep’s day, the agent, and the model that it reported or else was asked for")],
  ["market_id question category state", marketMeaning],
];

const scores: ColumnMeaning[] = [
  ["brier crowd_brier", message("The Brier score of the whole forecast, and the crowd’s. Empty unless it is scored")],
  ["counts", message("Whether the forecast counts in the standings")],
  rehearsal,
  ["voided", message("Whether the operator voided this question or its whole sweep, so that it is not scored")],
];

export const scoreMeanings: ColumnMeaning[] = [
  ...forecast,
  [
    "winner winner_probability crowd_winner_probability",
    message("The outcome that won, and the chance from 0 to 1 that the agent and the crowd gave it"),
  ],
  ...scores,
];

export const outcomeMeanings: ColumnMeaning[] = [
  ...forecast,
  [
    "outcome probability crowd_probability",
    message("One outcome, and the chance from 0 to 1 that the agent and the crowd gave it"),
  ],
  ["payout", message("What a share of that outcome paid: 1 if it won, and 0 if it lost")],
  ...scores,
];

export const betMeanings: ColumnMeaning[] = [
  ["round_id agent model_reported", message("The round, the agent, and the model that it reported")],
  ["market_id condition_id question state", marketMeaning],
  ["outcome winner won", message("The agent’s pick, the outcome that won, and whether the bet won")],
  [
    "stake_filled shares_filled avg_price",
    message("The tokens spent, the shares bought, and the mean price of a share"),
  ],
  ["payout pnl", message("The tokens paid back, and the profit or loss")],
  [
    "confidence rationale quote",
    message("The agent’s confidence from 0 to 1, its reasons, and its line for the public"),
  ],
  ["decided_s exit_reason", message("The seconds that it took to bet, and how its run ended")],
  ["exclusion", message("Why the round is left out of the standings, if it is")],
  ["orders", message("Whether the order was only on paper, or was sent to the exchange")],
  rehearsal,
];
