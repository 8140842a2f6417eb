import { mkdirSync } from "node:fs";
import { Refusal } from "../../contract/failure.js";
import type { ExportSummary } from "../../contract/operations.js";
import type { Publisher } from "../config/config.js";
import { ledgerPath, paths, sealedPath, stampPath } from "../format/layout.js";
import { jsonSchemaDocuments } from "../format/schemas/files.js";
import { sha256Of } from "../format/sha256.js";
import type { Snapshot } from "../stats/snapshot.js";
import { ledgerIndexJson, type PublicLedger } from "./documents/ledger-index.js";
import { type SiteDocument, siteDocuments, textOf, timestampKeys } from "./documents/site-documents.js";
import { publicTranscripts, transcriptText, withheldTranscriptPaths } from "./documents/transcripts.js";
import { Folder, NotPlainFile } from "./folder/folder.js";
import { withStagingDir } from "./folder/staging-dir.js";
import { Update } from "./folder/update.js";
import { type PublicRecord, publicRecordOf } from "./public-record.js";
import { refuseFork } from "./refuse-fork.js";
import { refuseNewerFormat } from "./refuse-newer-format.js";

const timestampLine = new RegExp(`\n "(${timestampKeys.join("|")})": [\\d.]+`);

/** These files are hashed, so git must not convert their line endings in anyone's clone. */
const gitAttributes = "forecasts/* -text\nledger/* -text\nstamps/* binary\n";

/** Brings the site's files in `dir` up to date. A refusal changes nothing there. */
export function exportSite(snapshot: Snapshot, dir: string, publisher: Publisher): ExportSummary {
  const record = publicRecordOf(snapshot, publisher);
  const ledger = snapshot.ledger();
  try {
    mkdirSync(dir, { recursive: true });
    return withStagingDir(dir, (stagingDir) => {
      const folder = new Folder(dir);
      refuseNewerFormat(folder);
      refuseFork(folder, record, ledger);
      const update = new Update(folder, stagingDir);
      stage(update, folder, record, ledger, snapshot);
      return update.commit();
    });
  } catch (error) {
    if (error instanceof NotPlainFile) {
      throw new Refusal(`Cannot export to ${dir}: ${error.message}. Move it away, or export to another folder.`);
    }
    if (isFileFault(error)) {
      throw new Refusal(`Cannot export to ${dir}: ${error.message}. Choose a folder that is writable and has room.`);
    }
    throw error;
  }
}

/** An error from a system call, or from SQLite as it locks the folder. */
function isFileFault(error: unknown): error is Error {
  return error instanceof Error && ("syscall" in error || error.name === "SqliteError");
}

/** Stages every file after those that it links to, so that an interrupted export leaves no broken link. */
function stage(update: Update, folder: Folder, record: PublicRecord, ledger: PublicLedger, snapshot: Snapshot): void {
  if (folder.sizeOf(paths.attributes) === null) update.write(paths.attributes, gitAttributes, { flush: true });
  else update.keep();
  for (const { date, seal } of record.sweeps) {
    if (folder.sizeOf(sealedPath(date)) !== null) update.keep();
    else update.write(sealedPath(date), checkedSealedText(snapshot, date, seal.sha256), { flush: true });
  }
  for (const file of publicTranscripts(record)) {
    // Transcripts need no flush: one that a power cut truncates lacks its last line, and is written again.
    if (folder.endsWith(file.path, file.lastLine)) update.keep();
    else {
      const text = snapshot.recoveredTranscript(file.runId) ?? transcriptText(file, snapshot.transcript(file.runId));
      stageContent(update, folder, file.path, text, { flush: false });
    }
  }
  for (const { month, text } of ledger.files) stageContent(update, folder, ledgerPath(month), text, { flush: true });
  for (const stamp of ledger.stamps)
    stageContent(update, folder, stampPath(stamp), snapshot.stampReply(stamp), { flush: false });
  stageDocument(update, folder, { path: paths.ledger, json: ledgerIndexJson(ledger) });
  for (const document of jsonSchemaDocuments()) stageDocument(update, folder, document);
  for (const document of siteDocuments(record)) stageDocument(update, folder, document);
  for (const path of withheldTranscriptPaths(record)) update.remove(path);
}

function checkedSealedText(snapshot: Snapshot, date: string, sha256: string): string {
  const text = snapshot.sealedText(date);
  if (sha256Of(text) === sha256) return text;
  throw new Refusal(`The store's sealed file of ${date} no longer has its hash. Restore the home from a backup.`);
}

function stageContent(
  update: Update,
  folder: Folder,
  path: string,
  content: string | Buffer,
  options: { flush: boolean },
): void {
  const bytes = Buffer.from(content);
  if (folder.sizeOf(path) === bytes.length && folder.read(path).equals(bytes)) update.keep();
  else update.write(path, bytes, options);
}

function stageDocument(update: Update, folder: Folder, document: SiteDocument): void {
  const text = textOf(document);
  if (folder.sizeOf(document.path) !== null && equalsIgnoringTimestamp(folder.read(document.path), text)) update.keep();
  else update.write(document.path, text, { flush: true });
}

function equalsIgnoringTimestamp(present: Buffer, text: string): boolean {
  if (!timestampLine.test(text)) return present.equals(Buffer.from(text));
  return present.toString().replace(timestampLine, "") === text.replace(timestampLine, "");
}
