import type { z } from "zod";
import { paths } from "../format/layout.js";
import { auditSchema, incidentsSchema, methodologySchema } from "../format/schemas/governance.js";
import { roundsSchema } from "../format/schemas/rounds.js";
import { sealListSchema } from "../format/schemas/sealed.js";
import { leaderboardSchema, metricsSchema, reportsSchema } from "../format/schemas/summaries.js";
import type { Findings } from "./findings.js";
import type { UntrustedFiles } from "./untrusted-files.js";

const schemas = {
  sealList: sealListSchema,
  methodology: methodologySchema,
  rounds: roundsSchema,
  metrics: metricsSchema,
  leaderboard: leaderboardSchema,
  reports: reportsSchema,
  incidents: incidentsSchema,
  audit: auditSchema,
};

type Name = keyof typeof schemas;

/** The JSON files that an export has one of, by their names in `paths`. */
export type Documents = { [Each in Name]: z.infer<(typeof schemas)[Each]> };

/** One that cannot be read is a finding, and is left out. */
export function readDocuments(files: UntrustedFiles, findings: Findings): Partial<Documents> {
  return Object.fromEntries(
    (Object.keys(schemas) as Name[]).flatMap((name) => {
      const json = findings.attempt(() => files.json<unknown>(paths[name], schemas[name]));
      return json === null ? [] : [[name, json]];
    }),
  );
}

export function areComplete(documents: Partial<Documents>): documents is Documents {
  return Object.keys(schemas).every((name) => name in documents);
}
