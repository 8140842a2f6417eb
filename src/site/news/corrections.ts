// What each correction that came with a release of Pitboss does, by its name.
import { type Message, message } from "../../text/message.js";

/** The changelog's entries for release 0.2.0 have no code, so these say which corrections each one holds. */
export const firstCorrections = {
  scoring: {
    rank_by_rank_score: message("Skipping a question gains an agent nothing in rank."),
    confirm_by_sweeps: message(
      "A confirmed verdict needs 14 sweeps, and allows for a day’s forecasts moving together.",
    ),
    compare_pairs: message("Agents are compared head to head."),
    unrank_rare_bettors: message("An agent that bet in under 80% of its rounds has no rank in betting."),
  },
  play: {
    excuse_engine_stalls: message("A run that a stall of the benchmark may have spoiled is lost to a fault."),
    excuse_cpu_starvation: message("A run that a shortage of computing power may have spoiled is lost to a fault."),
    read_answers_as_meant: message("An answer is read from any of the agent’s messages, whatever its typography."),
    require_real_prices: message("A market needs a real price."),
    name_events: message("A question names its event."),
    close_games_at_start: message("A game’s market closes when the game starts."),
    recheck_results: message("A result is checked again for three days."),
    void_resolved_rounds: message("A round on a market that already had its result is void."),
    void_sweeps: message("The operator may void a sweep."),
  },
};

export const correctionMeanings: Record<string, Message> = {
  ...firstCorrections.scoring,
  ...firstCorrections.play,
  confirm_strictly: message(
    "A verdict or a head-to-head win must also hold in the strict reading. Possible ranks cover both readings.",
  ),
  rank_by_answered: message(
    "Neither an excuse nor an agent’s own report of an outage raises the share that it answered.",
  ),
  count_own_outages: message("An agent whose own report of an outage voids a round counts as not having bet in it."),
  support_crowd_by_book: message(
    "A listed price outside the market’s own offers gives way to their midpoint. A seal also holds the prices at its sweep’s end.",
  ),
  no_second_try: message(
    "An interrupted sweep’s unfinished runs are lost to a fault. It starts again only if nobody had answered, once a day.",
  ),
  account_for_sweeps: message(
    "A market whose prices add up to too little is left out. A sweep that is sealed late or passed over is recorded.",
  ),
  stamp_before_close: message(
    "A forecast or bet counts as timestamped only before its market closes. By default, older play is checked in this way too.",
  ),
  check_silent_vendors: message("A run that times out in silence is lost to a fault only if a fresh check fails too."),
  require_web_tools: message("A run that started without its web tools is lost to a fault."),
  blame_cpu_taker: message("The run that used up the computing power is not excused for the shortage."),
  require_game_starts: message("A game is not chosen until the exchange says when it starts."),
  check_live_fills: message("A live trade outside the terms of its order never counts as the bet."),
  recheck_late_results: message("A result is checked again each week for 30 days, and whenever the operator asks."),
  stop_doubtful_subjects: message(
    "A question that may be about harm is not chosen, unless it is known to be harmless.",
  ),
  log_roster_changes: message(
    "A new model enters the record when it first plays, and every change of agents is logged.",
  ),
  amend_to_begin_season: message(
    "Adding a season whose date has come takes an amendment. So from Season 2, a new season must be in the future.",
  ),
  excuse_host_limits: message(
    "A run that is stopped because the machine lacks memory or processes is lost to a fault, unless it used the most.",
  ),
};
