import * as z from "zod";
import { schemaPath } from "../export-paths.js";
import { currentFormat, type Format } from "../formats.js";
import { schemaIn } from "../legacy/added-keys.js";
import { auditSchema, incidentsSchema, methodologySchema } from "./governance.js";
import { ledgerIndexSchema, ledgerLineSchema } from "./ledger.js";
import { resultsSchema } from "./results.js";
import { roundsSchema } from "./rounds.js";
import { sealedFileSchema, sealListSchema } from "./sealed.js";
import { leaderboardSchema, metricsSchema, reportsSchema } from "./summaries.js";

/** The schema of each kind of JSON file, by the name it is published under, with the keys of every format. */
export const fileSchemas = {
  audit: auditSchema,
  forecasts: sealedFileSchema,
  incidents: incidentsSchema,
  leaderboard: leaderboardSchema,
  methodology: methodologySchema,
  metrics: metricsSchema,
  reports: reportsSchema,
  results: resultsSchema,
  rounds: roundsSchema,
  sealed: sealListSchema,
};

export type FileSchemas = typeof fileSchemas;

const schemasByFormat = new Map<Format, FileSchemas>();

export function fileSchemasIn(format: Format): FileSchemas {
  const schemas = schemasByFormat.get(format) ?? schemaIn(format, z.object(fileSchemas)).shape;
  schemasByFormat.set(format, schemas);
  return schemas;
}

/** The JSON Schemas that an export publishes. They allow unknown keys, because a later format may add some. */
export function jsonSchemaDocuments(): { path: string; json: unknown }[] {
  // An export keeps its older sealed files, so in their schema the later keys stay optional.
  const schemas = {
    ...fileSchemasIn(currentFormat),
    forecasts: fileSchemas.forecasts,
    ledger: ledgerIndexSchema,
    "ledger-line": ledgerLineSchema,
  };
  return Object.entries(schemas).map(([name, schema]) => ({
    path: schemaPath(name),
    json: z.toJSONSchema(schema, { io: "input" }),
  }));
}
