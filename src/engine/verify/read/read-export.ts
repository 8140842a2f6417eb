import type { Documents } from "../../../record/documents/documents.js";
import { documentNames } from "../../../record/documents/documents.js";
import type { Format } from "../../../record/formats.js";
import type { PublicRecord } from "../../../record/public-record.js";
import { readRecord } from "../../../record/read-back/record.js";
import { readRound } from "../../../record/read-back/round.js";
import type { SealedDay } from "../../../record/read-back/sweep.js";
import { readSweep } from "../../../record/read-back/sweep.js";
import type { Findings } from "../findings.js";
import { readDocuments } from "./read-documents.js";
import { readSeals } from "./read-seals.js";
import type { UntrustedFiles } from "./untrusted-files.js";

export interface WholeExport {
  format: Format;
  documents: Documents;
  days: SealedDay[];
  record: PublicRecord;
}

/** As much of an export as could be read. `record` is null unless all of it could. */
type ReadExport = WholeExport | { format: Format; documents: Partial<Documents>; record: null };

export function readExport(files: UntrustedFiles, findings: Findings): ReadExport {
  const { format, documents } = readDocuments(files, findings);
  const days = documents.sealed ? readSeals(files, documents.sealed, format, findings) : null;
  if (!days || !areComplete(documents)) return { format, documents, record: null };
  const { seasons } = documents.methodology;
  const rounds = documents.rounds.map((round) => findings.attempt(() => readRound(round, seasons, format))).reverse();
  const sweeps = days.map((day) => findings.attempt(() => readSweep(day, seasons)));
  const isWhole = rounds.every((round) => round !== null) && sweeps.every((sweep) => sweep !== null);
  if (!isWhole) return { format, documents, record: null };
  return { format, documents, days, record: readRecord(format, documents, { rounds, sweeps }) };
}

function areComplete(documents: Partial<Documents>): documents is Documents {
  return documentNames.every((name) => name in documents);
}
