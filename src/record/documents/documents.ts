// The export's JSON files. Writing, reading, verifying and the published schemas all go by these lists.

import * as z from "zod";
import { toAsciiJson } from "../encoding/ascii-json.js";
import type { JsonOfMembers } from "../encoding/encoder.js";
import { of } from "../encoding/encoder.js";
import { shapeOf } from "../encoding/object.js";
import { paths, schemaPath } from "../export-paths.js";
import { currentFormat } from "../formats.js";
import { ledgerLineSchema } from "../ledger/line-schema.js";
import type { Summary } from "../stats/summary.js";
import { auditDocument, incidentsDocument, methodologyDocument } from "./governance.js";
import { leaderboardDocument } from "./leaderboard.js";
import { ledgerIndexSchema } from "./ledger-index.js";
import { metricsDocument } from "./metrics.js";
import { reportsDocument } from "./reports.js";
import { roundsDocument } from "./rounds.js";
import { sealedDocument } from "./sealed-file.js";
import { resultsDocument, sealList } from "./sweeps.js";

/** The files that an export has one of, by the name of their schema. Each comes after those that it summarises. */
export const singleDocuments = {
  methodology: { path: paths.methodology, ...of(methodologyDocument, ({ record }: Summary) => record) },
  sealed: { path: paths.sealList, ...of(sealList, ({ seals }: Summary) => seals) },
  audit: { path: paths.audit, ...of(auditDocument, ({ record }: Summary) => record.audit) },
  incidents: { path: paths.incidents, ...of(incidentsDocument, ({ record }: Summary) => record.incidents) },
  rounds: { path: paths.rounds, ...of(roundsDocument, ({ record }: Summary) => record) },
  reports: { path: paths.reports, ...reportsDocument },
  leaderboard: { path: paths.leaderboard, ...leaderboardDocument },
  metrics: { path: paths.metrics, ...metricsDocument },
};

export type Documents = JsonOfMembers<typeof singleDocuments>;

export const documentNames = Object.keys(singleDocuments) as (keyof Documents)[];

/** The keys that hold the time of writing. A file in which nothing else has changed is left as it is. */
export const timestampKeys = ["generated_at", "updated_at"];

/** JSON is indented by one space, in ASCII, with no final newline. */
export function documentText(json: unknown): string {
  return toAsciiJson(json, 1);
}

/** The JSON Schemas that an export publishes. They allow unknown keys, because a later format may add some. */
export function jsonSchemaDocuments(): { path: string; json: unknown }[] {
  const schemas = {
    ...shapeOf({ ...singleDocuments, results: resultsDocument }, currentFormat),
    // An export keeps its older sealed files.
    forecasts: sealedDocument.schemaIn("any"),
    ledger: ledgerIndexSchema,
    "ledger-line": ledgerLineSchema,
  };
  return Object.entries(schemas).map(([name, schema]) => ({
    path: schemaPath(name),
    json: z.toJSONSchema(schema, { io: "input" }),
  }));
}
