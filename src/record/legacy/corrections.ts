// What the upgrades from earlier releases corrected.
import type { Coded } from "../../contract/coded.js";
import type { PublicRecord } from "../public-record.js";
import { rulesAreFrozen } from "../rules/seasons.js";

/** The reason of the changelog's entries for the upgrade from release 0.1.0. */
export const correctionReason = "Corrected in Pitboss 0.2.0.";

/** The methodology explains each. */
const corrections = [
  "rank_by_rank_score",
  "confirm_by_sweeps",
  "compare_pairs",
  "unrank_rare_bettors",
  "excuse_engine_stalls",
  "excuse_cpu_starvation",
  "read_answers_as_meant",
  "require_real_prices",
  "name_events",
  "close_games_at_start",
  "recheck_results",
  "void_resolved_rounds",
  "void_sweeps",
];

const secondRelease = "0.3.0";

/** Whether this is an entry of the changelog for the upgrade from release 0.2.0. */
export function isSecondCorrection({ code, params }: Partial<Coded>): boolean {
  return code === "rules_corrected" && params?.release === secondRelease;
}

const scopeWords = { scoring: "Scoring, for the whole record", play: "Play, from this day on" };

/** A correction listed here gets its words in an upgraded home's changelog. The methodology explains each, by its name. */
const secondCorrections: { name: string; scope: keyof typeof scopeWords; words: string }[] = [
  {
    name: "confirm_strictly",
    scope: "scoring",
    words:
      "a verdict is confirmed, and a pair has a winner, only if that also holds with the operator's voids and excuses undone, and against the crowd at each sweep's end; a range of ranks covers both readings",
  },
  {
    name: "rank_by_answered",
    scope: "scoring",
    words:
      "neither an agent's own exit code 75 nor the operator's excuse raises the share that it must answer for a rank",
  },
  {
    name: "count_own_outages",
    scope: "play",
    words: "an agent whose own exit code 75 voids a round counts as not having bet in it, for whether it is ranked",
  },
  {
    name: "support_crowd_by_book",
    scope: "play",
    words:
      "a listed price outside its own book gives way to the book's midpoint, and a seal also holds the crowd at its sweep's end",
  },
  {
    name: "no_second_try",
    scope: "play",
    words:
      "an interrupted sweep's unfinished runs are lost to infrastructure, and it starts afresh only if nobody had answered, once a day",
  },
  {
    name: "account_for_sweeps",
    scope: "play",
    words:
      "a market whose prices add up to too little is not swept, and a sweep that is sealed late or passed over is recorded",
  },
  {
    name: "stamp_before_close",
    scope: "play",
    words:
      "a forecast or bet counts as stamped only before its market's close, which verify asks of older play too, unless given --since",
  },
  {
    name: "check_silent_vendors",
    scope: "play",
    words:
      "a vendor's run that times out in silence is lost to infrastructure if a fresh self-check fails, and is otherwise the agent's own",
  },
  {
    name: "require_web_tools",
    scope: "play",
    words: "a run that its CLI started without web tools is lost to infrastructure",
  },
  {
    name: "blame_cpu_taker",
    scope: "play",
    words: "the run that took the CPU has no excuse for a stall or for starvation",
  },
  {
    name: "require_game_starts",
    scope: "play",
    words: "a game is not chosen while the exchange does not say when it starts",
  },
  {
    name: "check_live_fills",
    scope: "play",
    words: "a live fill outside its order is in doubt, and is never the bet",
  },
  {
    name: "recheck_late_results",
    scope: "play",
    words: "a result is checked again each week for 30 days, and at any age when the operator asks",
  },
  {
    name: "stop_doubtful_subjects",
    scope: "play",
    words:
      "a market whose question may be about harm is not chosen, unless its setting or its verb is known to be harmless",
  },
  {
    name: "log_roster_changes",
    scope: "play",
    words: "a new model enters the record when it first plays, and every change of the roster is logged",
  },
  {
    name: "amend_to_begin_season",
    scope: "play",
    words:
      "a season that is added with a date that has come takes an amendment, so from Season 2 a new one must be in the future",
  },
  {
    name: "excuse_host_limits",
    scope: "play",
    words:
      "a run that the kernel kills or refuses for the host's want of memory or processes is lost to infrastructure, unless it used the most",
  },
];

export type CorrectionParams = { release: string; scope: keyof typeof scopeWords; corrections: string[] };

/** The changelog's entries for the upgrade from release 0.2.0. */
export function secondCorrectionEntries(): CorrectionParams[] {
  return (["scoring", "play"] as const).map((scope) => {
    const names = secondCorrections.filter((each) => each.scope === scope).map(({ name }) => name);
    return { release: secondRelease, scope, corrections: names };
  });
}

export function correctionWords({ scope, corrections: names }: CorrectionParams): string {
  const clauses = secondCorrections.filter(({ name }) => names.includes(name)).map(({ words }) => words);
  return `${scopeWords[scope]}: ${clauses.join("; ")}.`;
}

/** Corrections differ from methodology 1.0 only in a home whose rules were frozen when it got them. */
export function correctionDifferences(record: PublicRecord): { rule: string; standard: false; in_force: true }[] {
  const { ruleBook, correctedOn, changelog, format } = record;
  const wereFrozenOn = (date?: string | null): boolean => !!date && rulesAreFrozen(ruleBook.seasons, Date.parse(date));
  const secondDate = changelog.find(isSecondCorrection)?.date;
  return [
    ...(wereFrozenOn(correctedOn) ? corrections : []),
    ...(format >= 3 && wereFrozenOn(secondDate) ? secondCorrections.map(({ name }) => name) : []),
  ].map((rule) => ({ rule, standard: false, in_force: true }));
}
