// The export's files, as opposed to the site's pages.

import { Refusal } from "../../../contract/failure.js";
import { memoized } from "../../../contract/memoized.js";
import { betsCsvHead, betsCsvRows } from "../../../record/documents/bets-csv.js";
import {
  documentNames,
  documentText,
  jsonSchemaDocuments,
  singleDocuments,
  timestampKeys,
} from "../../../record/documents/documents.js";
import { ledgerIndexJson } from "../../../record/documents/ledger-index.js";
import { roundsDocument } from "../../../record/documents/rounds.js";
import { resultsDocument } from "../../../record/documents/sweeps.js";
import { fingerprintOf, sha256Of } from "../../../record/encoding/sha256.js";
import { ledgerPath, paths, resultsPath, sealedPath, stampPath } from "../../../record/export-paths.js";
import type { PublicSweep } from "../../../record/facts/sweep.js";
import { currentFormat } from "../../../record/formats.js";
import type { FromSweeps, PublicRecord } from "../../../record/public-record.js";
import { groupBy } from "../../../record/stats/aggregate.js";
import type { Summary } from "../../../record/stats/summary.js";
import type { Folder } from "../../base/folder.js";
import type { Snapshot, StoredLedger } from "../snapshot.js";
import { keyOf } from "./export-cache.js";
import type { PlannedFile, Update } from "./folder/update.js";
import { stageTranscripts } from "./transcripts.js";

const timestampLine = new RegExp(`\n "(${timestampKeys.join("|")})": [\\d.]+`);

/** These files are hashed, so git must not convert their line endings in anyone's clone. */
const gitAttributes = "forecasts/* -text\nledger/* -text\nstamps/* binary\n";

/** rounds.json and bets.csv are made in parts of this many rounds, so that a change to one round remakes one part. */
const roundsPerPart = 100;

interface Sources {
  summary: Summary;
  snapshot: Snapshot;
  ledger: StoredLedger;
  fromSweeps: FromSweeps;
}

/** Stages every file after those that it links to, so that an interrupted export leaves no broken link. */
export function stageData(update: Update, sources: Sources): void {
  const { summary, ledger, fromSweeps } = sources;
  const { record, seals } = summary;
  const putDocument = (path: string, json: unknown): void => update.put(documentFile(update.folder, path, json));

  stageTranscripts(update, sources.snapshot, record, fromSweeps);
  for (const file of storedFiles(update.folder, sources)) update.put(file);
  const months = ledger.files.map(({ month }) => month);
  putDocument(paths.ledger, ledgerIndexJson(ledger.head, months, ledger.stamps));
  for (const { path, json } of jsonSchemaDocuments()) putDocument(path, json);

  const sweepKeys = fromSweeps("keys", () =>
    record.sweeps.map((sweep) => keyOf([fingerprintOf(sweep), record.rehearsal])),
  );
  for (const [index, { date }] of seals.entries()) {
    const content = (): string => {
      const sweep = record.sweeps[index] as PublicSweep;
      return documentText(resultsDocument.write({ sweep, rehearsal: record.rehearsal }, currentFormat));
    };
    update.put({ path: resultsPath(date), key: sweepKeys[index] ?? null, flush: true, content });
  }
  for (const name of documentNames) {
    if (name === "rounds") stageRounds(update, record);
    else putDocument(singleDocuments[name].path, singleDocuments[name].write(summary, currentFormat));
  }
}

function stageRounds(update: Update, { rounds, everyContestant, rehearsal }: PublicRecord): void {
  const newestFirst = [...groupBy(rounds, ({ id }) => String(Math.floor(id / roundsPerPart))).values()].reverse();
  const parts = newestFirst.map((own) => {
    const source = { rounds: own, everyContestant, rehearsal };
    return {
      key: keyOf({ ...source, rounds: own.map(fingerprintOf) }),
      json: memoized(() => roundsDocument.write(source, currentFormat)),
    };
  });
  const [opening, closing] = parts.length > 0 ? ["[\n", "\n]"] : ["[", "]"];
  const elements = parts.map(({ key, json }) => ({
    key,
    text: () => documentText(json()).slice(opening.length, -closing.length),
  }));
  update.putInParts(paths.rounds, [
    opening,
    ...elements.flatMap((part, index) => (index > 0 ? [",\n", part] : part)),
    closing,
  ]);
  update.putInParts(paths.bets, [
    betsCsvHead,
    ...parts.map(({ key, json }) => ({ key, text: () => betsCsvRows(json()) })),
  ]);
}

/** The files that are copied from the store, with nothing computed. */
function* storedFiles(folder: Folder, { summary, ledger, snapshot }: Sources): Generator<PlannedFile> {
  const writtenOnce = (path: string, key: string | null, text: () => string): PlannedFile => {
    return { path, key, flush: true, content: () => (folder.sizeOf(path) === null ? text() : null) };
  };
  yield writtenOnce(paths.attributes, null, () => gitAttributes);
  for (const { date, sha256 } of summary.seals) {
    yield writtenOnce(sealedPath(date), sha256, () => checkedSealedText(snapshot, date, sha256));
  }
  for (const { month, lastSha256, text } of ledger.files) {
    yield { path: ledgerPath(month), key: lastSha256, flush: true, content: text };
  }
  for (const stamp of ledger.stamps) {
    yield { path: stampPath(stamp), key: keyOf(stamp), flush: false, content: () => snapshot.stampReply(stamp) };
  }
}

function checkedSealedText(snapshot: Snapshot, date: string, sha256: string): string {
  const text = snapshot.sealedText(date);
  if (sha256Of(text) === sha256) return text;
  throw new Refusal(`The store's sealed file of ${date} no longer has its hash. Restore the home from a backup.`);
}

function documentFile(folder: Folder, path: string, json: unknown): PlannedFile {
  const content = (): string | null => {
    const text = documentText(json);
    if (!timestampLine.test(text) || folder.sizeOf(path) === null) return text;
    return folder.read(path).toString().replace(timestampLine, "") === text.replace(timestampLine, "") ? null : text;
  };
  return { path, key: null, flush: true, content };
}
