import { z } from "zod";
import type { JsonDocument } from "../../export/documents/site-documents.js";
import { schemaPath } from "../layout.js";
import { auditSchema, incidentsSchema, methodologySchema } from "./governance.js";
import { resultsSchema } from "./results.js";
import { roundsSchema } from "./rounds.js";
import { sealedFileSchema, sealListSchema } from "./sealed.js";
import { leaderboardSchema, metricsSchema, reportsSchema } from "./summaries.js";

const schemas = {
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

/** They allow keys that they do not name, because a later export may add some. */
export function jsonSchemaDocuments(): JsonDocument[] {
  return Object.entries(schemas).map(([name, schema]) => ({
    path: schemaPath(name),
    json: z.toJSONSchema(schema, { io: "input" }),
  }));
}
