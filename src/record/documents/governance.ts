import type { AuditEntry } from "../../contract/records.js";
import { methodologyVersion, type Rules, standardRules } from "../../contract/rules.js";
import { dateOf } from "../../contract/units.js";
import { seconds } from "../encoding/numbers.js";
import { contestantJson } from "../facts/contestant.js";
import { ruleBookJson } from "../facts/rule-book.js";
import type { PublicIncident, PublicRecord } from "../public-record.js";
import { rulesAreFrozen } from "../rules/seasons.js";
import type { AuditJson, IncidentJson, MethodologyJson } from "../schemas/governance.js";
import { benchmarkName } from "../schemas/sealed.js";
import { formerContestants } from "../stats/contestants.js";

export function methodologyJson(record: PublicRecord): MethodologyJson {
  const { rules, prompts, seasons } = ruleBookJson(record.ruleBook);
  const { operator, site, disclosure } = record.publisher;
  return {
    benchmark: benchmarkName,
    methodology_version: methodologyVersion,
    rehearsal: record.rehearsal,
    operator,
    site,
    disclosure,
    seasons,
    current_season: record.season,
    rules,
    differences: ruleDifferences(record),
    prompts,
    roster: record.roster.map(contestantJson),
    former_contestants: formerContestants(record).map(contestantJson),
    changelog: record.changelog.map(({ date, change, reason, source }) => ({ date, change, reason, source })),
    export_format: record.format,
    generator: record.generator,
    corrected_on: record.correctedOn,
  };
}

/** What an upgrade from release 0.1.0 corrects. docs/spec/methodology.md explains each. */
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

/** The rule values that differ from methodology 1.0, and the corrections if they came after the rules were frozen. */
export function ruleDifferences({ ruleBook, correctedOn }: PublicRecord): MethodologyJson["differences"] {
  const { rules, seasons } = ruleBook;
  const wereFrozen = correctedOn !== null && rulesAreFrozen(seasons, Date.parse(correctedOn));
  return [
    ...(Object.keys(standardRules) as (keyof Rules)[])
      .filter((rule) => rules[rule] !== standardRules[rule])
      .map((rule) => ({ rule, standard: standardRules[rule], in_force: rules[rule] })),
    ...(wereFrozen ? corrections : []).map((rule) => ({ rule, standard: false, in_force: true })),
  ];
}

export function incidentJson({
  id,
  cause,
  title,
  what,
  fix,
  roundId,
  openedAtMs,
  closedAtMs,
}: PublicIncident): IncidentJson {
  return {
    date: dateOf(openedAtMs),
    title,
    what,
    fix,
    id,
    cause,
    round_id: roundId,
    opened_at: seconds(openedAtMs),
    closed_at: seconds(closedAtMs),
  };
}

export function auditJson({ id, atMs, actor, action, subject, reason }: AuditEntry): AuditJson {
  return { id, at: seconds(atMs), actor, action, subject, reason };
}
