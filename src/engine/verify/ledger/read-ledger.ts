import type { LedgerIndexJson } from "../../../record/documents/ledger-index.js";
import { ledgerIndexSchema } from "../../../record/documents/ledger-index.js";
import { sha256Of } from "../../../record/encoding/sha256.js";
import { ledgerDir, ledgerPath, monthOfFile, paths } from "../../../record/export-paths.js";
import { type ChainedLine, monthAfter } from "../../../record/ledger/chain.js";
import { ledgerLineSchema } from "../../../record/ledger/line-schema.js";
import type { LedgerLine } from "../../../record/ledger/lines.js";
import type { Findings } from "../findings.js";
import { type UntrustedFiles, validated } from "../read/untrusted-files.js";

const [lineFeed, carriageReturn] = [0x0a, 0x0d];

/** In both lists, line `seq` is at index `seq - 1`. */
export interface Ledger {
  index: LedgerIndexJson;
  lines: LedgerLine[];
  chain: ChainedLine[];
}

/** Checks the form of every line and every link. It throws at a line that cannot be read, or is not in its place. */
export function readLedger(files: UntrustedFiles, findings: Findings): Ledger {
  const index = files.json(paths.ledger, ledgerIndexSchema);
  const ledger: Ledger = { index, lines: [], chain: [] };
  const listed = new Set(index.files);
  for (const month of files.folder.namesIn(ledgerDir).flatMap((name) => monthOfFile(name) ?? [])) {
    if (!listed.has(ledgerPath(month))) findings.add(`${ledgerPath(month)} is not in ${paths.ledger}`);
  }
  for (const path of index.files) readFile(files, path, ledger, findings);

  const last = ledger.chain.at(-1);
  if (last?.seq !== index.head?.seq || last?.sha256 !== index.head?.sha256) {
    findings.add(
      `${paths.ledger}: its head is not the ledger's last line, ${last ? `${last.seq} with SHA-256 ${last.sha256}` : "as there is none"}`,
    );
  }
  return ledger;
}

function readFile(files: UntrustedFiles, path: string, { lines, chain }: Ledger, findings: Findings): void {
  const bytes = files.bytes(path);
  if (bytes.at(-1) !== lineFeed) throw new Error(`${path} does not end with a whole line`);
  if (bytes.at(-2) === carriageReturn)
    throw new Error(`${path} has CRLF line ends, which change its hashes. Copy it as binary`);
  for (let start = 0, number = 1; start < bytes.length; number += 1) {
    const end = bytes.indexOf(lineFeed, start);
    const own = bytes.subarray(start, end);
    start = end + 1;
    const where = `${path}, line ${number}`;
    const line = validated(where, ledgerLineSchema, files.parse(where, own));
    const before = chain.at(-1) ?? null;
    if (line.seq !== chain.length + 1)
      throw new Error(`${where} has seq ${line.seq}, where ${chain.length + 1} should be`);
    if (line.prev !== (before?.sha256 ?? null))
      findings.add(`the ledger's chain is broken: ${where} does not follow the line before it`);
    const month = monthAfter(before, line.at);
    if (ledgerPath(month) !== path) findings.add(`${where} belongs in ${ledgerPath(month)}`);
    lines.push(line);
    chain.push({ seq: line.seq, sha256: sha256Of(own), text: own.toString(), month });
  }
}
