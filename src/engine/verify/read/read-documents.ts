import * as z from "zod";
import type { Documents } from "../../../record/documents/documents.js";
import { documentNames, singleDocuments } from "../../../record/documents/documents.js";
import { methodologyDocument } from "../../../record/documents/governance.js";
import { paths, schemaPath } from "../../../record/export-paths.js";
import { currentFormat, declaredFormat, type Format } from "../../../record/formats.js";
import { shown } from "../../../text/shown.js";
import type { Findings } from "../findings.js";
import { type UntrustedFiles, validated } from "./untrusted-files.js";

/** Reads each document by the schema of the export's declared format. An unreadable one is reported and left out. */
export function readDocuments(
  files: UntrustedFiles,
  findings: Findings,
): { format: Format; documents: Partial<Documents> } {
  const methodology = findings.attempt(() => ({ json: files.parse(paths.methodology) }));
  // With no usable declaration the export fails on methodology.json, and the rest is checked as far as it can be.
  const format = declaredFormat(methodology?.json, "export_format", "This export") ?? currentFormat;
  if (methodology) findings.attempt(() => checkPublishedSchema(files, format));
  const read = (name: keyof Documents): unknown => {
    const { path, schemaIn } = singleDocuments[name];
    if (name === "methodology") return methodology && validated<unknown>(path, schemaIn(format), methodology.json);
    return files.json<unknown>(path, schemaIn(format));
  };
  const entries = documentNames.map((name) => [name, findings.attempt(() => read(name))]);
  return { format, documents: Object.fromEntries(entries.filter(([, json]) => json !== null)) };
}

/** An export that was relabelled as an older format still has the newer format's keys in its own JSON Schema. */
function checkPublishedSchema(files: UntrustedFiles, format: Format): void {
  const path = schemaPath("methodology");
  if (files.folder.sizeOf(path) === null) return;
  const { properties } = files.json(path, z.object({ properties: z.object({}) }));
  const { shape } = methodologyDocument.schemaIn(format) as z.ZodType as z.ZodObject;
  const laterKey = Object.keys(properties).find((key) => !Object.hasOwn(shape, key));
  if (laterKey !== undefined) throw new Error(`${path} describes ${shown(laterKey)}, which format ${format} lacks`);
}
