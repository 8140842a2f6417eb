import { ledgerPath, stampPath } from "../../format/layout.js";
import { seconds } from "../../format/numbers.js";
import type { LedgerIndexJson } from "../../format/schemas/ledger.js";
import type { Snapshot } from "../../stats/snapshot.js";

export type PublicLedger = ReturnType<Snapshot["ledger"]>;

/** The content of ledger.json. */
export function ledgerIndexJson({ head, files, stamps }: PublicLedger): LedgerIndexJson {
  return {
    head: head && { seq: head.seq, sha256: head.sha256 },
    files: files.map(({ month }) => ledgerPath(month)),
    stamps: stamps.map(({ seq, authority, timeMs }) => {
      return { seq, authority, time: seconds(timeMs), file: stampPath({ seq, authority }) };
    }),
  };
}
