// methodology.json, incidents.json and audit.json.

import * as z from "zod";
import type { Rules } from "../../contract/rules.js";
import { methodologyVersion, standardRules } from "../../contract/rules.js";
import { dateOf } from "../../contract/units.js";
import type { JsonOf } from "../encoding/encoder.js";
import { described, list, nullable, of, plain, since } from "../encoding/encoder.js";
import { object } from "../encoding/object.js";
import { count, date, flag, formatNumber, mostContestants, text, textOrNull, time } from "../encoding/values.js";
import { listedContestant } from "../facts/contestant.js";
import type { PublicIncident } from "../facts/history.js";
import { auditFacts, changeFacts, incidentFacts } from "../facts/history.js";
import { publishedRuleBook } from "../facts/rule-book.js";
import { viewOf } from "../facts/table.js";
import { correctionDifferences } from "../legacy/corrections.js";
import type { PublicRecord } from "../public-record.js";
import { formerContestants } from "../stats/contestants.js";
import { benchmarkName } from "./sealed-file.js";

const ruleValueSchema = z.union([z.number(), z.boolean()]);
const differenceSchema = z.object({ rule: z.string(), standard: ruleValueSchema, in_force: ruleValueSchema });
const ruleBook = publishedRuleBook.under((record: PublicRecord) => record.ruleBook);

export const listedChange = viewOf(changeFacts, "file");

export const methodologyDocument = object<PublicRecord>()({
  benchmark: of(text, () => benchmarkName),
  methodology_version: of(text, () => methodologyVersion),
  rehearsal: of(flag, ({ rehearsal }) => rehearsal),
  operator: of(textOrNull, ({ publisher }) => publisher.operator),
  site: of(textOrNull, ({ publisher }) => publisher.site),
  disclosure: of(textOrNull, ({ publisher }) => publisher.disclosure),
  seasons: ruleBook.seasons,
  current_season: of(nullable(date), ({ season }) => season),
  rules: ruleBook.rules,
  differences: of(plain(z.array(differenceSchema)), ruleDifferences),
  prompts: ruleBook.prompts,
  roster: of(list(listedContestant, mostContestants), ({ roster }) => roster),
  former_contestants: of(list(listedContestant, mostContestants), formerContestants),
  changelog: of(list(listedChange), ({ changelog }) => changelog),
  export_format: of(since(2, formatNumber), ({ format }) => format),
  generator: of(
    since(2, described(text, "The program that wrote the export, and its version")),
    ({ generator }) => generator,
  ),
  corrected_on: of(
    since(2, described(nullable(date), "When a home that had played under Pitboss 0.1.0 was upgraded")),
    ({ correctedOn }) => correctedOn,
  ),
  transcript_days: of(
    since(3, described(nullable(count), "How long a transcript stays, counted from the ledger's head")),
    ({ publisher }) => publisher.transcriptDays,
  ),
  languages: of(
    since(3, described(list(text), "The codes of the site's languages. English is always the first")),
    ({ publisher }) => publisher.languages,
  ),
  source: of(since(3, described(nullable(text), "Where a reader gets Pitboss")), ({ publisher }) => publisher.source),
  transcripts_since: of(
    since(3, described(nullable(time), "The transcripts of play that ended before this Unix time have left")),
    ({ transcriptsSinceMs }) => transcriptsSinceMs,
  ),
});

export type MethodologyJson = JsonOf<typeof methodologyDocument>;

export const listedIncident = viewOf(incidentFacts, "file");

export const incidentsDocument = list(
  object<PublicIncident>()({ date: of(date, ({ openedAtMs }) => dateOf(openedAtMs)), ...listedIncident.members }),
);

export const auditDocument = list(viewOf(auditFacts, "file"));

/** The rule values that differ from methodology 1.0. */
export function ruleDifferences(record: PublicRecord): z.infer<typeof differenceSchema>[] {
  const { rules } = record.ruleBook;
  const changed = (Object.keys(standardRules) as (keyof Rules)[]).filter((rule) => rules[rule] !== standardRules[rule]);
  return [
    ...changed.map((rule) => ({ rule, standard: standardRules[rule], in_force: rules[rule] })),
    ...correctionDifferences(record),
  ];
}
