import type { PublicRecord } from "../../record/public-record.js";
import { transcriptsOf } from "../../record/transcripts/removals.js";
import type { Folder } from "../base/folder.js";
import { extensionFaults } from "./extension-faults.js";
import { Findings } from "./findings.js";
import { type Ledger, readLedger } from "./ledger/read-ledger.js";
import { readExport } from "./read/read-export.js";
import { readTranscript } from "./read/read-transcript.js";
import { UntrustedFiles } from "./read/untrusted-files.js";

interface Published {
  folder: Folder;
  record: PublicRecord;
  ledger: Ledger | null;
}

/** Reports whatever the older export holds and the newer one has changed or dropped, with no later line to account for it. */
export function checkExtends(olderFolder: Folder, newer: Published, findings: Findings): void {
  const own = new Findings();
  const files = new UntrustedFiles(olderFolder);
  const { record } = readExport(files, own);
  const ledger = record && record.format > 1 ? own.attempt(() => readLedger(files, own)) : null;
  for (const fault of own.list()) findings.add(`in the older export, ${fault}`);
  if (!record) return;
  const older = { folder: olderFolder, record, ledger };
  for (const faults of [
    ledgerFaults(older, newer),
    extensionFaults(record, newer.record),
    transcriptFaults(older, newer),
  ]) {
    for (const fault of faults) findings.add(`since the older export, ${fault}`);
  }
}

function* ledgerFaults(older: Published, newer: Published): Generator<string> {
  if (!older.ledger) return;
  if (!newer.ledger) return yield "the ledger was dropped";
  const { chain, index } = newer.ledger;
  const differing = older.ledger.chain.find(({ seq, sha256 }) => chain[seq - 1]?.sha256 !== sha256);
  if (differing)
    yield `the ledger was ${differing.seq > chain.length ? "cut short" : "rewritten"}, from line ${differing.seq} on`;
  // A reply has unsigned bytes, so a stamp is known by what it says.
  const kept = new Set(index.stamps.map(({ file, time }) => `${file} ${time}`));
  for (const { file, time } of older.ledger.index.stamps)
    if (!kept.has(`${file} ${time}`)) yield `${file} was dropped or replaced`;
}

/** The first line is left out: for a run of Pitboss 0.1.0 it names the contestant's latest CLI. */
function* transcriptFaults(older: Published, newer: Published): Generator<string> {
  const bodyIn = ({ folder }: Published, path: string): Buffer | null => {
    const bytes = readTranscript(folder, path);
    return bytes?.subarray(bytes.indexOf("\n") + 1) ?? null;
  };
  for (const { path } of transcriptsOf(older.record).filter(({ state }) => state === "published")) {
    const [was, is] = [bodyIn(older, path), bodyIn(newer, path)];
    // Whether a transcript should be there at all is for the other checks.
    if (was && is && !was.equals(is)) yield `${path} was changed`;
  }
}
