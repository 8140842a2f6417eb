import * as z from "zod";
import { paths, schemaPath } from "../../../record/export-paths.js";
import { currentFormat, declaredFormat, type Format } from "../../../record/formats.js";
import { type FileSchemas, fileSchemasIn } from "../../../record/schemas/files.js";
import { shown } from "../../base/input/explain-issue.js";
import type { Findings } from "../findings.js";
import { type UntrustedFiles, validated } from "./untrusted-files.js";

/** The JSON files that an export has one of: each one's name in `paths`, and its schema's name. */
const schemaNames = {
  sealList: "sealed",
  methodology: "methodology",
  rounds: "rounds",
  metrics: "metrics",
  leaderboard: "leaderboard",
  reports: "reports",
  incidents: "incidents",
  audit: "audit",
} as const;

type Name = keyof typeof schemaNames;

export type Documents = { [Each in Name]: z.infer<FileSchemas[(typeof schemaNames)[Each]]> };

/** Reads each document by the schema of the export's declared format. An unreadable one is reported and left out. */
export function readDocuments(
  files: UntrustedFiles,
  findings: Findings,
): { format: Format; documents: Partial<Documents> } {
  const methodology = findings.attempt(() => ({ json: files.parse(paths.methodology) }));
  // With no usable declaration the export fails on methodology.json, and the rest is checked as far as it can be.
  const format = declaredFormat(methodology?.json, "export_format", "This export") ?? currentFormat;
  const schemas = fileSchemasIn(format);
  if (methodology) findings.attempt(() => checkPublishedSchema(files, format));
  const read = (name: Name): unknown =>
    name === "methodology"
      ? methodology && validated(paths.methodology, schemas.methodology, methodology.json)
      : files.json<unknown>(paths[name], schemas[schemaNames[name]]);
  const entries = (Object.keys(schemaNames) as Name[]).map((name) => [name, findings.attempt(() => read(name))]);
  return { format, documents: Object.fromEntries(entries.filter(([, json]) => json !== null)) };
}

export function areComplete(documents: Partial<Documents>): documents is Documents {
  return Object.keys(schemaNames).every((name) => name in documents);
}

/** An export that was relabelled as an older format still has the newer format's keys in its own JSON Schema. */
function checkPublishedSchema(files: UntrustedFiles, format: Format): void {
  const path = schemaPath("methodology");
  if (files.folder.sizeOf(path) === null) return;
  const { properties } = files.json(path, z.object({ properties: z.object({}) }));
  const laterKey = Object.keys(properties).find((key) => !Object.hasOwn(fileSchemasIn(format).methodology.shape, key));
  if (laterKey !== undefined) throw new Error(`${path} describes ${shown(laterKey)}, which format ${format} lacks`);
}
