import type { Snapshot } from "../../engine/publish/snapshot.js";
import { seconds } from "../encoding/numbers.js";
import { ledgerPath, stampPath } from "../export-paths.js";
import type { LedgerIndexJson } from "../schemas/ledger.js";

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
