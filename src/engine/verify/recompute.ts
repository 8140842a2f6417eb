import { betsCsvHead, betsCsvRows } from "../../record/documents/bets-csv.js";
import { documentNames, singleDocuments, timestampKeys } from "../../record/documents/documents.js";
import type { RoundJson } from "../../record/documents/rounds.js";
import { sealedDocument } from "../../record/documents/sealed-file.js";
import { resultsDocument } from "../../record/documents/sweeps.js";
import { paths, resultsPath, sealedPath } from "../../record/export-paths.js";
import { computeAfresh } from "../../record/public-record.js";
import type { SealedDay } from "../../record/read-back/sweep.js";
import { groupBy, sumOf } from "../../record/stats/aggregate.js";
import { summaryOf } from "../../record/stats/summary.js";
import { compareJson, compareLines } from "./differences.js";
import type { Findings } from "./findings.js";
import type { WholeExport } from "./read/read-export.js";
import type { UntrustedFiles } from "./read/untrusted-files.js";

/** The limit on forecasts times resamples. Ten years at the standard rules need under a fifth of it. */
const mostDraws = 5e9;

/** Rebuilds each file in memory, in its declared format, and reports where the published one differs. */
export function recompute({ record, documents, days }: WholeExport, files: UntrustedFiles, findings: Findings): void {
  const resamples = record.ruleBook.rules.bootstrap_resamples;
  const forecasts = sumOf(record.sweeps, (sweep) => sweep.seal.forecasts);
  if (resamples * forecasts > mostDraws) {
    throw new Error(
      `${paths.methodology}: ${resamples} resamples of ${forecasts} forecasts pass the limit of ${mostDraws} draws`,
    );
  }

  const { format, rehearsal } = record;
  const duelsByDate = groupBy(record.duels, (duel) => duel.date ?? "");
  for (const [index, sweep] of record.sweeps.entries()) {
    const duels = duelsByDate.get(sweep.date) ?? [];
    const { previousSha256 } = sweep.seal;
    const day = days[index] as SealedDay;
    const sealed = sealedDocument.write({ sweep, duels, previousSha256, rehearsal }, day.format);
    compareJson(day.content, sealed, `${sealedPath(sweep.date)}: $`, findings);
    const results = resultsDocument.write({ sweep, rehearsal }, format);
    compareJson(day.results, results, `${resultsPath(sweep.date)}: $`, findings);
  }

  const summary = summaryOf(record, computeAfresh);
  for (const name of documentNames) {
    const { path, write } = singleDocuments[name];
    const expected = write(summary, format);
    compareJson(withoutTimestamp(documents[name]), withoutTimestamp(expected), `${path}: $`, findings);
    if (name !== "rounds") continue;
    // UTF-8 replaces half of a surrogate pair, so the expected text is encoded and decoded too.
    const bets = Buffer.from(betsCsvHead + betsCsvRows(expected as RoundJson[])).toString();
    findings.attempt(() => compareLines(files.bytes(paths.bets).toString(), bets, paths.bets, findings));
  }
}

function withoutTimestamp(json: unknown): unknown {
  if (Array.isArray(json)) return json;
  return Object.fromEntries(Object.entries(json ?? {}).filter(([key]) => !timestampKeys.includes(key)));
}
