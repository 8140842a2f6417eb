import type { X509Certificate } from "node:crypto";
import { paths, resultsPath } from "../../record/export-paths.js";
import { falselyOldFaults, futurePlayFaults } from "../../record/legacy/format-1.js";
import type { PublicRecord } from "../../record/public-record.js";
import type { SealedDay } from "../../record/read-back/sweep.js";
import { sumOf } from "../../record/stats/aggregate.js";
import { scoredMarketsOf } from "../../record/stats/scored-markets.js";
import { shown } from "../../text/shown.js";
import type { Folder } from "../base/folder.js";
import { checkTranscripts } from "./check-transcripts.js";
import type { Findings } from "./findings.js";
import { checkLineDates } from "./future-dates.js";
import { checkAgreement } from "./ledger/agreement.js";
import { checkStamps } from "./ledger/check-stamps.js";
import { type Ledger, readLedger } from "./ledger/read-ledger.js";
import { checkRulesKept } from "./ledger/referee.js";
import type { Evidence } from "./ledger/stamp-coverage.js";
import { readExport } from "./read/read-export.js";
import { UntrustedFiles } from "./read/untrusted-files.js";
import { recompute } from "./recompute.js";
import { recordFaults } from "./record-faults.js";
import type { TranscriptCounts } from "./verification.js";

interface ExamineOptions {
  /** Hashes noted earlier, which must still be in the record. */
  hashes: string[];
  roots: X509Certificate[];
  nowMs: number;
}

/** What the files alone show. A part that could not be read is null. */
export interface Examined {
  checked: string[];
  forecasts: number;
  record: PublicRecord | null;
  ledger: Ledger | null;
  evidence: Evidence | null;
  /** Lines that are dated ahead, which an incident puts down to the clock. */
  misdatedLines: number;
  transcripts: TranscriptCounts | null;
}

/** Runs every check that needs nothing but the export, as far as its readable files allow. */
export function examineExport(folder: Folder, { hashes, roots, nowMs }: ExamineOptions, findings: Findings): Examined {
  const files = new UntrustedFiles(folder);
  const read = readExport(files, findings);
  const { format, record } = read;
  const sealList = read.documents.sealed;
  const examined: Examined = {
    checked: [],
    forecasts: 0,
    record,
    ledger: null,
    evidence: null,
    misdatedLines: 0,
    transcripts: null,
  };
  if (!sealList) return examined;
  const { checked } = examined;
  examined.forecasts = sumOf(sealList, (seal) => seal.forecasts);
  checked.push(`the hash, count, form and chain of the sealed files (${sealList.length})`);

  const ledger = format > 1 ? findings.attempt(() => readLedger(files, findings)) : null;
  examined.ledger = ledger;
  if (ledger) checked.push(`the form and chain of the ledger's lines (${ledger.lines.length})`);
  if (format === 1 && folder.sizeOf(paths.ledger) !== null)
    findings.add(`${paths.ledger} is there, though the export declares format 1`);
  if (hashes.length > 0) checked.push(`that each given SHA-256 is one of the seals${ledger ? " or lines" : ""}`);
  for (const sha256 of hashes) {
    if ([sealList, ledger?.chain ?? []].some((list) => list.some((each) => each.sha256 === sha256))) continue;
    findings.add(`${paths.sealList} has no seal${ledger ? ", and the ledger no line," : ""} with SHA-256 ${sha256}`);
  }
  if (!record) return examined;

  checkScoredAfterSeal(read.days, findings);
  for (const fault of recordFaults(record)) findings.add(fault);
  if (ledger) {
    const state = checkRulesKept(ledger.lines, read, findings);
    checkAgreement(record, state, findings);
    for (const fault of falselyOldFaults(record.rounds, read.days, state)) findings.add(fault);
    const stamps = checkStamps(folder, ledger, roots, findings);
    examined.evidence = { state, stamps };
    if (!record.rehearsal) examined.misdatedLines = checkLineDates(ledger.lines, stamps, nowMs, findings);
    checked.push(
      "that the rules, roster, rounds, seals, results, voids, incidents, audit log and changelog are as the ledger has them",
      "that play kept the rules in force: caps, stakes, clocks, the roster, and an account of each void and change",
      "each sweep's markets, crowd and lost runs, and from release 0.3.0 its length, and that none is missing",
      "each paper fill, from the asks that it walked",
    );
  } else if (!record.rehearsal) for (const fault of futurePlayFaults(record, nowMs)) findings.add(fault);

  recompute(read, files, findings);
  examined.transcripts = checkTranscripts(record, folder, ledger, findings);
  const { hashed, unhashed, withdrawn, aged } = examined.transcripts;
  const scoredMarkets = sumOf(record.sweeps, (sweep) => scoredMarketsOf(sweep).length);
  checked.push(
    `that the scored markets (${scoredMarkets}) resolved after their seals`,
    `every score, mean, interval, sign test, verdict${format > 1 ? ", pair, range of ranks" : ""} and rank, from the sealed files and the results`,
    `every payout and profit of the rounds (${record.rounds.length}), from the fills and the results`,
    "the metrics, leaderboard, weekly reports and bets.csv, figure by figure",
    `that the transcripts (${hashed + unhashed}) are there, ${hashed} of them with their hashes in the ledger, and that those withdrawn (${withdrawn}) or aged out (${aged}) are not`,
    "that no running or void round shows a pick or a transcript",
  );
  return examined;
}

function checkScoredAfterSeal(days: SealedDay[], findings: Findings): void {
  for (const { listed, results } of days) {
    for (const { market_id, scored, resolved_at } of results.markets) {
      if (!scored || resolved_at === null || resolved_at > listed.sealed_at) continue;
      findings.add(
        `${resultsPath(listed.date)}: market ${shown(market_id)} is scored, but had resolved by the time of sealing`,
      );
    }
  }
}
