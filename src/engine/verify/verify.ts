import { join } from "node:path";
import { Refusal } from "../../contract/failure.js";
import { toMs } from "../../contract/units.js";
import type { PublicRecord } from "../../record/public-record.js";
import type { Environment } from "../base/environment.js";
import type { Folder } from "../base/folder.js";
import { checkExtends } from "./check-extends.js";
import { examineExport } from "./examine-export.js";
import { Findings, shortened } from "./findings.js";
import type { Ledger } from "./ledger/read-ledger.js";
import { type Evidence, stampCoverageOf } from "./ledger/stamp-coverage.js";
import { UntrustedFiles } from "./read/untrusted-files.js";
import type { FetchOptions, Progress } from "./source/download.js";
import { type Source, withExport, withSource } from "./source/with-source.js";
import { checkSummaryOf } from "./summary.js";
import { readRoots, shippedRoots } from "./timestamps/roots.js";
import { checkAgainstVenue } from "./venue/check-venue.js";
import { namedVenue } from "./venue/named-venue.js";
import { type CheckSummary, nothingChecked, type Verification } from "./verification.js";
import { verifySealedFile } from "./verify-sealed-file.js";

export interface VerifyOptions {
  /** Hashes that were noted earlier, each a sealed file's or a ledger line's. */
  sha256?: string | string[];
  /** PEM files, trusted beside the roots that ship. */
  roots?: string[];
  /** Every forecast and bet with a result must have been stamped before it and its market's close, or with `since`, those from that day on. */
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
  const hashes = [options.sha256 ?? []].flat().map((hash) => hash.toLowerCase());
  // A wrong option is refused before anything slow.
  const roots = [...shippedRoots(), ...(options.roots ?? []).flatMap(readRoots)];
  const venue = options.venue === undefined ? null : namedVenue(options.venue, env);
  const hasOlder = options.extends !== undefined;
  const fetching = { env, onProgress };

  function checkFile({ folder }: Source, name: string, findings: Findings): CheckSummary {
    if (venue || options.extends || options.requireStamps) {
      throw new Refusal(`${target} is one file, and --venue, --extends and --require-stamps need a whole export.`);
    }
    return (
      findings.attempt(() => verifySealedFile(new UntrustedFiles(folder), name, hashes, findings)) ?? nothingChecked
    );
  }

  async function checkExport({ folder, isFetched }: Source, findings: Findings): Promise<CheckSummary> {
    const examined = findings.attempt(() => examineExport(folder, { hashes, roots, nowMs }, findings));
    if (!examined?.record)
      return { ...nothingChecked, checked: examined?.checked ?? [], forecasts: examined?.forecasts ?? 0 };
    const { record, ledger, evidence } = examined;
    if (options.extends !== undefined) {
      await withExport(options.extends, fetching, (older) =>
        findings.attempt(() => checkExtends(older.folder, { folder, record, ledger }, findings)),
      );
    }
    const headMs = Math.min(headMsOf(record, ledger, evidence), record.rehearsal ? Infinity : nowMs);
    const venueReport = venue && (await checkAgainstVenue(record, headMs, venue, findings));
    const coverage = stampCoverageOf(record, evidence, venueReport?.deadlinesMs ?? new Map());
    for (const { name, date, what, total, stamped } of options.requireStamps ? coverage : []) {
      if (stamped === total || date < since) continue;
      const hint = evidence?.stamps.unrooted.length ? " under a known root: see --root" : "";
      findings.add(
        `${name}: ${total - stamped} of its ${total} ${what} have no stamp from before their market's close and result${hint}`,
      );
    }
    const requiredSince = options.requireStamps ? since : null;
    return checkSummaryOf({ ...examined, record, coverage, venueReport, isFetched, hasOlder, requiredSince });
  }

  async function check(source: Source): Promise<Verification> {
    const { fileName } = source;
    const findings = new Findings();
    const summary = fileName === null ? await checkExport(source, findings) : checkFile(source, fileName, findings);
    const [ok, kind] = [findings.count === 0, fileName === null ? "export" : "sealed-file"] as const;
    return { ok, kind, ...summary, discrepancies: findings.list(), stale: ok ? [] : shortened(source.stale) };
  }

  return withSource(target, fetching, async (source) => {
    const first = await check(source);
    if (first.ok || !source.isFetched) return first;
    // One older file from a cache looks just like a false site.
    const earlierCopyOf = soundCopiesIn(source.folder, first.discrepancies.join("\n"));
    return withSource(target, { ...fetching, bypassesCaches: true, earlierCopyOf }, check);
  });
}

/** Transcripts and stamps are most of a site and never change, so only those that a discrepancy names are fetched again. */
function soundCopiesIn(folder: Folder, discrepancies: string): FetchOptions["earlierCopyOf"] {
  return (path) =>
    /\.(txt|tsr)$/.test(path) && !discrepancies.includes(path) && folder.sizeOf(path) ? join(folder.root, path) : null;
}

/** The latest time that the export is known to have reached. The last line's own date could be chosen to hide a result. */
function headMsOf({ takenAtMs }: PublicRecord, ledger: Ledger | null, evidence: Evidence | null): number {
  if (!ledger) return takenAtMs;
  const timesMs = [
    ...ledger.lines.map(({ at }) => toMs(at)),
    ...(evidence?.stamps.proofs ?? []).map(({ latestMs }) => latestMs),
  ];
  return timesMs.reduce((latest, atMs) => Math.max(latest, atMs), 0);
}
