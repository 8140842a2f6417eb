import { toAsciiJson } from "../encoding/ascii-json.js";
import { paths, resultsPath } from "../export-paths.js";
import { jsonIn } from "../legacy/added-keys.js";
import type { PublicRecord } from "../public-record.js";
import { type FileSchemas, fileSchemas } from "../schemas/files.js";
import { arithmeticByFormat } from "../stats/arithmetic-by-format.js";
import { type ForecastTable, forecastTableOf } from "../stats/forecast-table.js";
import type { SealedSweep } from "../stats/what-counts.js";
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

/** Every derived file, in the record's format. Each comes after the files that it links to or summarises. */
export function* siteDocuments(record: PublicRecord): Generator<SiteDocument> {
  for (const sweep of record.sweeps) yield resultsDocument(record, sweep);
  yield* summaryDocuments(record, forecastTableOf(record, arithmeticByFormat[record.format]));
}

export function resultsDocument({ format, rehearsal }: PublicRecord, sweep: SealedSweep): JsonDocument {
  return { path: resultsPath(sweep.date), json: jsonIn(format, fileSchemas.results, resultsJson(sweep, rehearsal)) };
}

export function* summaryDocuments(record: PublicRecord, forecasts: ForecastTable): Generator<SiteDocument> {
  const document = (path: string, kind: keyof FileSchemas, json: unknown): JsonDocument => ({
    path,
    json: jsonIn(record.format, fileSchemas[kind], json),
  });
  yield document(paths.methodology, "methodology", methodologyJson(record));
  yield document(paths.sealList, "sealed", sealListJson(record.sweeps));
  yield document(paths.audit, "audit", record.audit.map(auditJson));
  yield document(paths.incidents, "incidents", record.incidents.map(incidentJson));
  const rounds = roundsJson(record);
  yield document(paths.rounds, "rounds", rounds);
  yield { path: paths.bets, csv: betsCsv(rounds, record.format) };
  yield document(paths.reports, "reports", reportsJson(record));
  const tables = sharedTablesOf(record, forecasts);
  yield document(paths.leaderboard, "leaderboard", leaderboardJson(record, tables));
  yield document(paths.metrics, "metrics", metricsJson(record, tables, rounds));
}

/** JSON is indented by one space, in ASCII, with no final newline. */
export function textOf(document: SiteDocument): string {
  return "csv" in document ? document.csv : toAsciiJson(document.json, 1);
}
