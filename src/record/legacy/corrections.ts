// What the upgrade from release 0.1.0 corrected.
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

/** The corrections differ from methodology 1.0 only in a home whose rules were frozen when it got them. */
export function correctionDifferences({
  ruleBook,
  correctedOn,
}: PublicRecord): { rule: string; standard: false; in_force: true }[] {
  const wereFrozen = correctedOn !== null && rulesAreFrozen(ruleBook.seasons, Date.parse(correctedOn));
  return wereFrozen ? corrections.map((rule) => ({ rule, standard: false, in_force: true })) : [];
}
