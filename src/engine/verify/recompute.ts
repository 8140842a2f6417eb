import { sealedContentIn } from "../../record/documents/sealed-file.js";
import { siteDocuments, timestampKeys } from "../../record/documents/site-documents.js";
import { paths, resultsPath, sealedPath } from "../../record/export-paths.js";
import type { PublicRecord } from "../../record/public-record.js";
import { groupBy, sumOf } from "../../record/stats/aggregate.js";
import { compareJson, compareLines } from "./differences.js";
import type { Findings } from "./findings.js";
import type { Documents } from "./read/read-documents.js";
import type { SealedDay } from "./read/read-seals.js";
import type { UntrustedFiles } from "./read/untrusted-files.js";

/** The limit on forecasts times resamples. Ten years at the standard rules need under a fifth of it. */
const mostDraws = 5e9;

export interface Published {
  files: UntrustedFiles;
  documents: Documents;
  days: SealedDay[];
}

/** Rebuilds each file in memory, in its declared format, and reports where the published one differs. */
export function recompute(record: PublicRecord, { files, documents, days }: Published, findings: Findings): void {
  const resamples = record.ruleBook.rules.bootstrap_resamples;
  const forecasts = sumOf(record.sweeps, (sweep) => sweep.seal.forecasts);
  if (resamples * forecasts > mostDraws) {
    throw new Error(
      `${paths.methodology}: ${resamples} resamples of ${forecasts} forecasts pass the limit of ${mostDraws} draws`,
    );
  }
  const report = (text: string): void => findings.add(text);

  const duelsByDate = groupBy(record.duels, (duel) => duel.date ?? "");
  for (const [index, sweep] of record.sweeps.entries()) {
    const duels = duelsByDate.get(sweep.date) ?? [];
    const { previousSha256 } = sweep.seal;
    const { format, content } = days[index] as SealedDay;
    const expected = sealedContentIn(format, { sweep, duels, previousSha256, rehearsal: record.rehearsal });
    compareJson(content, expected, `${sealedPath(sweep.date)}: $`, report);
  }

  const published = new Map<string, unknown>([
    ...days.map((day) => [resultsPath(day.listed.date), day.results] as const),
    ...Object.entries(documents).map(([name, json]) => [paths[name as keyof Documents], json] as const),
  ]);
  for (const document of siteDocuments(record)) {
    const { path } = document;
    if ("json" in document) {
      compareJson(withoutTimestamp(published.get(path)), withoutTimestamp(document.json), `${path}: $`, report);
    } else {
      // UTF-8 replaces half of a surrogate pair, so the expected text is encoded and decoded too.
      findings.attempt(() =>
        compareLines(files.bytes(path).toString(), Buffer.from(document.csv).toString(), path, report),
      );
    }
  }
}

function withoutTimestamp(json: unknown): unknown {
  if (Array.isArray(json)) return json;
  return Object.fromEntries(Object.entries(json ?? {}).filter(([key]) => !timestampKeys.includes(key)));
}
