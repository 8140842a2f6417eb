import { Refusal } from "../../contract/failure.js";
import type { Environment } from "../config/config.js";
import { Findings } from "../published/findings.js";
import { toMs } from "../published/rebuild-market.js";
import { UntrustedFiles } from "../published/untrusted-files.js";
import { readRoots, shippedRoots } from "../timestamps/roots.js";
import { checkExtends } from "./check-extends.js";
import { examineExport } from "./examine-export.js";
import { stampCoverageOf } from "./ledger/stamp-coverage.js";
import type { Progress } from "./source/download.js";
import { type Source, withExport, withSource } from "./source/with-source.js";
import { summaryOf } from "./summary.js";
import { checkAgainstVenue } from "./venue/check-venue.js";
import { namedVenue } from "./venue/named-venue.js";
import { type CheckSummary, nothingChecked, type Verification } from "./verification.js";
import { verifySealedFile } from "./verify-sealed-file.js";

export interface VerifyOptions {
  /** A hash that was noted earlier: a sealed file's, or a ledger line's. */
  sha256?: string;
  /** PEM files, trusted beside the roots that ship. */
  roots?: string[];
  /** Every forecast and bet with a result must have been stamped before it, or with `since`, those from that day on. */
  requireStamps?: boolean;
  since?: string;
  /** The path or address of an older export. */
  extends?: string;
  venue?: string;
  env?: Environment;
  nowMs?: number;
  onProgress?: Progress;
}

/** Checks an export or one sealed file. A fault in the files is a discrepancy; a newer format is a Refusal. */
export async function verify(target: string, options: VerifyOptions = {}): Promise<Verification> {
  const { env = {}, onProgress = () => {}, nowMs = Date.now(), since = "" } = options;
  const sha256 = options.sha256?.toLowerCase() ?? null;
  // A wrong option is refused before anything slow.
  const roots = [...shippedRoots(), ...(options.roots ?? []).flatMap(readRoots)];
  const venue = options.venue === undefined ? null : namedVenue(options.venue, env);
  const fetching = { env, onProgress, needsTranscripts: options.extends !== undefined };
  const findings = new Findings();

  function checkFile({ folder }: Source, name: string): CheckSummary {
    if (venue || options.extends || options.requireStamps) {
      throw new Refusal(`${target} is one file, and --venue, --extends and --require-stamps need a whole export.`);
    }
    return (
      findings.attempt(() => verifySealedFile(new UntrustedFiles(folder), name, sha256, findings)) ?? nothingChecked
    );
  }

  async function checkExport({ folder, isFetched }: Source): Promise<CheckSummary> {
    const examined = findings.attempt(() => examineExport(folder, { sha256, roots, nowMs }, findings));
    if (!examined?.record)
      return { ...nothingChecked, checked: examined?.checked ?? [], forecasts: examined?.forecasts ?? 0 };
    const { record, ledger, evidence } = examined;
    if (options.extends !== undefined) {
      await withExport(options.extends, fetching, (older) =>
        findings.attempt(() => checkExtends(older.folder, { folder, record, ledger }, findings)),
      );
    }
    const headSeconds = ledger?.lines.at(-1)?.at;
    const headMs = Math.min(
      headSeconds === undefined ? record.takenAtMs : toMs(headSeconds),
      record.rehearsal ? Infinity : nowMs,
    );
    const venueReport = venue && (await checkAgainstVenue(record, headMs, venue, findings));
    const coverage = stampCoverageOf(record, evidence, venueReport?.resolvedAtMs ?? new Map());
    for (const { name, date, what, total, stamped } of options.requireStamps ? coverage : []) {
      if (stamped < total && date >= since)
        findings.add(`${name}: ${total - stamped} of its ${total} ${what} have no stamp from before their result`);
    }
    return summaryOf(
      { ...examined, record },
      { coverage, venueReport, isFetched, hasOlder: options.extends !== undefined },
    );
  }

  return withSource(target, fetching, async (source) => {
    const summary = source.fileName === null ? await checkExport(source) : checkFile(source, source.fileName);
    const kind = source.fileName === null ? "export" : "sealed-file";
    return { ok: findings.count === 0, kind, ...summary, discrepancies: findings.list() };
  });
}
