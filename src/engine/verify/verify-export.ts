import { publicTranscripts, withheldTranscriptPaths } from "../export/documents/transcripts.js";
import type { Folder } from "../export/folder/folder.js";
import type { PublicRecord } from "../export/public-record.js";
import { paths, resultsPath } from "../format/layout.js";
import { shown } from "../input/explain-issue.js";
import { sumOf } from "../stats/aggregate.js";
import { scoredMarketsOf } from "../stats/scored-markets.js";
import type { Findings } from "./findings.js";
import { areComplete, readDocuments } from "./read-documents.js";
import { readSeals, type SealedDay } from "./read-seals.js";
import { rebuildRecord } from "./rebuild-record.js";
import { recompute } from "./recompute.js";
import { recordFaults } from "./record-faults.js";
import { takenOnTrustIn } from "./trust.js";
import type { UntrustedFiles } from "./untrusted-files.js";
import type { CheckSummary } from "./verification.js";

/** Runs every check that the readable files allow. `sha256` is a hash noted earlier, which must still be in the chain. */
export function verifyExport(files: UntrustedFiles, sha256: string | null, findings: Findings): CheckSummary {
  const { format, documents } = readDocuments(files, findings);
  const { sealList } = documents;
  if (!sealList) return { checked: [], takenOnTrust: [], forecasts: 0 };

  const days = readSeals(files, sealList, format, findings);
  const forecasts = sumOf(sealList, (seal) => seal.forecasts);
  const checked = [`the hash, count, form and chain of the sealed files (${sealList.length})`];
  if (sha256 !== null) {
    checked.push("that the given SHA-256 is one of the seals");
    if (!sealList.some((seal) => seal.sha256 === sha256))
      findings.add(`${paths.sealList} has no seal with SHA-256 ${sha256}`);
  }

  if (!days || !areComplete(documents)) return { checked, takenOnTrust: [], forecasts };
  const record = rebuildRecord(format, documents, days, findings);
  if (!record) return { checked, takenOnTrust: [], forecasts };

  checkScoredAfterSeal(days, findings);
  for (const fault of recordFaults(record)) findings.add(fault);
  recompute(record, { files, documents, days }, findings);
  const transcripts = checkTranscripts(record, files.folder, findings);
  const scoredMarkets = sumOf(record.sweeps, (sweep) => scoredMarketsOf(sweep).length);
  checked.push(
    `that the scored markets (${scoredMarkets}) resolved after their seals`,
    `every score, mean, interval, sign test, verdict${format > 1 ? ", pair, range of ranks" : ""} and rank, from the sealed files and the results`,
    `every payout and profit of the rounds (${record.rounds.length}), from the fills and the results`,
    "the metrics, leaderboard, weekly reports and bets.csv, figure by figure",
    `that the transcripts (${transcripts}) are there, and that no running or void round shows a pick or a transcript`,
  );
  return { checked, takenOnTrust: takenOnTrustIn(record), forecasts };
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

/** Returns the number of transcripts that the export should have. */
function checkTranscripts(record: PublicRecord, folder: Folder, findings: Findings): number {
  const transcripts = publicTranscripts(record);
  for (const { path } of transcripts) {
    if (findings.attempt(() => folder.sizeOf(path) === null)) findings.add(`${path} is missing`);
  }
  for (const path of withheldTranscriptPaths(record)) {
    if (findings.attempt(() => folder.sizeOf(path) !== null))
      findings.add(`${path} belongs to a running or void round`);
  }
  return transcripts.length;
}
