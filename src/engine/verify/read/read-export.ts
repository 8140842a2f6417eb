import type { Format } from "../../../record/formats.js";
import type { PublicRecord } from "../../../record/public-record.js";
import type { Findings } from "../findings.js";
import { areComplete, type Documents, readDocuments } from "./read-documents.js";
import { readSeals, type SealedDay } from "./read-seals.js";
import { rebuildRecord } from "./rebuild-record.js";
import type { UntrustedFiles } from "./untrusted-files.js";

/** As much of an export as could be read. `record` is null unless all of it could. */
export interface ReadExport {
  format: Format;
  documents: Partial<Documents>;
  days: SealedDay[] | null;
  record: PublicRecord | null;
}

export function readExport(files: UntrustedFiles, findings: Findings): ReadExport {
  const { format, documents } = readDocuments(files, findings);
  const days = documents.sealList ? readSeals(files, documents.sealList, format, findings) : null;
  const record = days && areComplete(documents) ? rebuildRecord(format, documents, days, findings) : null;
  return { format, documents, days, record };
}
