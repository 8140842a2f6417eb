import { Refusal } from "../../../contract/failure.js";
import type { PublicRecord } from "../../../record/public-record.js";
import type { Folder } from "../../base/folder.js";
import { examineExport } from "../../verify/examine-export.js";
import { Findings } from "../../verify/findings.js";
import type { LedgerState } from "../../verify/ledger/ledger-state.js";
import type { Ledger } from "../../verify/ledger/read-ledger.js";
import { shippedRoots } from "../../verify/timestamps/roots.js";

/** An export that has passed `verify`. */
export interface PublishedSite {
  /** Its path or address, for messages. */
  name: string;
  folder: Folder;
  verifiedAtMs: number;
  record: PublicRecord;
  ledger: Ledger & { state: LedgerState };
}

export function verifiedSite(name: string, folder: Folder, nowMs: number): PublishedSite {
  const findings = new Findings();
  const examined = findings.attempt(() =>
    examineExport(folder, { hashes: [], roots: shippedRoots(), nowMs }, findings),
  );
  if (findings.count > 0 || !examined?.record) {
    throw new Refusal(
      `${name} does not verify (${findings.list()[0]}), so nothing was restored. Give a whole copy of the site.`,
    );
  }
  const { record, ledger, evidence } = examined;
  if (!ledger || !evidence) {
    throw new Refusal(`${name} has no ledger, since Pitboss 0.1.0 wrote it. Restore without --catch-up.`);
  }
  return {
    name,
    folder,
    verifiedAtMs: nowMs,
    record,
    ledger: { ...ledger, state: evidence.state },
  };
}
