// The export's files, as opposed to the site's pages.
import { Refusal } from "../../../contract/failure.js";
import { ledgerIndexJson, type PublicLedger } from "../../../record/documents/ledger-index.js";
import {
  resultsDocument,
  type SiteDocument,
  summaryDocuments,
  textOf,
  timestampKeys,
} from "../../../record/documents/site-documents.js";
import { publicTranscripts, transcriptText, withheldTranscriptPaths } from "../../../record/documents/transcripts.js";
import { sha256Of } from "../../../record/encoding/sha256.js";
import { ledgerPath, paths, resultsPath, sealedPath, stampPath } from "../../../record/export-paths.js";
import type { PublicRecord } from "../../../record/public-record.js";
import { jsonSchemaDocuments } from "../../../record/schemas/files.js";
import { arithmeticByFormat } from "../../../record/stats/arithmetic-by-format.js";
import { forecastTableOf } from "../../../record/stats/forecast-table.js";
import type { Folder } from "../../base/folder.js";
import type { Snapshot } from "../snapshot.js";
import { type ExportCache, keyOf } from "./export-cache.js";
import type { PlannedFile, Update } from "./folder/update.js";

const timestampLine = new RegExp(`\n "(${timestampKeys.join("|")})": [\\d.]+`);

/** These files are hashed, so git must not convert their line endings in anyone's clone. */
const gitAttributes = "forecasts/* -text\nledger/* -text\nstamps/* binary\n";

interface Sources {
  record: PublicRecord;
  ledger: PublicLedger;
  snapshot: Snapshot;
}

type KeyedTable = ExportCache["forecasts"];

/** Stages every file after those that it links to, so that an interrupted export leaves no broken link. */
export function stageData(update: Update, sources: Sources, earlier: KeyedTable | undefined): KeyedTable {
  const { folder } = update;
  const { record, ledger } = sources;
  for (const file of storedFiles(folder, sources)) update.put(file);
  for (const document of [{ path: paths.ledger, json: ledgerIndexJson(ledger) }, ...jsonSchemaDocuments()]) {
    update.put(documentFile(folder, document));
  }

  const sweepKeys = record.sweeps.map((sweep) => {
    const key = keyOf([sweep, record.rehearsal]);
    update.put({
      path: resultsPath(sweep.date),
      key,
      flush: true,
      content: () => textOf(resultsDocument(record, sweep)),
    });
    return key;
  });
  const key = keyOf([sweepKeys, record.ruleBook, record.roster, record.everyContestant]);
  const table = key === earlier?.key ? earlier.table : forecastTableOf(record, arithmeticByFormat[record.format]);
  for (const document of summaryDocuments(record, table)) update.put(documentFile(folder, document));
  for (const path of withheldTranscriptPaths(record)) update.remove(path);
  return { key, table };
}

/** The files that are copied from the store, with nothing computed. */
function* storedFiles(folder: Folder, { record, ledger, snapshot }: Sources): Generator<PlannedFile> {
  const writtenOnce = (path: string, key: string | null, text: () => string): PlannedFile => {
    return { path, key, flush: true, content: () => (folder.sizeOf(path) === null ? text() : null) };
  };
  yield writtenOnce(paths.attributes, null, () => gitAttributes);
  for (const { date, seal } of record.sweeps) {
    yield writtenOnce(sealedPath(date), seal.sha256, () => checkedSealedText(snapshot, date, seal.sha256));
  }
  for (const file of publicTranscripts(record)) {
    const { path, runId, lastLine } = file;
    const text = (): string => snapshot.recoveredTranscript(runId) ?? transcriptText(file, snapshot.transcript(runId));
    // Transcripts need no flush: one that a power cut truncates lacks its last line, and is written again.
    yield { path, key: lastLine, flush: false, content: () => (folder.endsWith(path, lastLine) ? null : text()) };
  }
  for (const { month, text } of ledger.files)
    yield { path: ledgerPath(month), key: null, flush: true, content: () => text };
  for (const stamp of ledger.stamps) {
    yield { path: stampPath(stamp), key: keyOf(stamp), flush: false, content: () => snapshot.stampReply(stamp) };
  }
}

function checkedSealedText(snapshot: Snapshot, date: string, sha256: string): string {
  const text = snapshot.sealedText(date);
  if (sha256Of(text) === sha256) return text;
  throw new Refusal(`The store's sealed file of ${date} no longer has its hash. Restore the home from a backup.`);
}

function documentFile(folder: Folder, document: SiteDocument): PlannedFile {
  const { path } = document;
  const content = (): string | null => {
    const text = textOf(document);
    if (!timestampLine.test(text) || folder.sizeOf(path) === null) return text;
    return folder.read(path).toString().replace(timestampLine, "") === text.replace(timestampLine, "") ? null : text;
  };
  return { path, key: null, flush: true, content };
}
