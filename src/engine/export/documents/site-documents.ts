import { paths, resultsPath } from "../../format/layout.js";
import type { PublicRecord } from "../public-record.js";
import { betsCsv } from "./bets-csv.js";
import { auditJson, incidentJson, methodologyJson } from "./governance.js";
import { leaderboardJson } from "./leaderboard.js";
import { metricsJson } from "./metrics.js";
import { reportsJson } from "./reports.js";
import { roundsJson } from "./rounds.js";
import { sharedTablesOf } from "./shared-tables.js";
import { resultsJson, sealListJson } from "./sweeps.js";

export interface JsonDocument {
  path: string;
  json: unknown;
}

export type SiteDocument = JsonDocument | { path: string; csv: string };

/** The keys that hold the time of writing. A file in which nothing else has changed is left as it is. */
export const timestampKeys = ["generated_at", "updated_at"];

/** Each comes after the files that it points to or draws on. */
export function* siteDocuments(record: PublicRecord): Generator<SiteDocument> {
  for (const sweep of record.sweeps)
    yield { path: resultsPath(sweep.date), json: resultsJson(sweep, record.rehearsal) };
  yield { path: paths.methodology, json: methodologyJson(record) };
  yield { path: paths.sealList, json: sealListJson(record.sweeps) };
  yield { path: paths.audit, json: record.audit.map(auditJson) };
  yield { path: paths.incidents, json: record.incidents.map(incidentJson) };
  const rounds = roundsJson(record);
  yield { path: paths.rounds, json: rounds };
  yield { path: paths.bets, csv: betsCsv(rounds) };
  yield { path: paths.reports, json: reportsJson(record) };
  const tables = sharedTablesOf(record);
  yield { path: paths.leaderboard, json: leaderboardJson(record, tables) };
  yield { path: paths.metrics, json: metricsJson(record, tables, rounds) };
}

/** JSON is indented by one space, in ASCII, with no final newline. */
export function textOf(document: SiteDocument): string {
  if ("csv" in document) return document.csv;
  return JSON.stringify(document.json, null, 1).replace(
    /[\u007f-\uffff]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
