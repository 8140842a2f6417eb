import { sealedDocument } from "../../../record/documents/sealed-file.js";
import type { SealJson } from "../../../record/documents/sweeps.js";
import { resultsDocument } from "../../../record/documents/sweeps.js";
import { sha256Of } from "../../../record/encoding/sha256.js";
import { dateOfFile, paths, resultsDir, resultsPath, sealedDir, sealedPath } from "../../../record/export-paths.js";
import { currentFormat, declaredFormat, type Format } from "../../../record/formats.js";
import type { SealedDay } from "../../../record/read-back/sweep.js";
import type { Findings } from "../findings.js";
import { sealedFormFaults } from "./sealed-form.js";
import { type UntrustedFiles, validated } from "./untrusted-files.js";

/** Checks each hash, count and link of the chain. Returns the days oldest first, or null if one is unusable. */
export function readSeals(
  files: UntrustedFiles,
  sealList: SealJson[],
  exportFormat: Format,
  findings: Findings,
): SealedDay[] | null {
  const listedDates = new Set(sealList.map((seal) => seal.date));
  for (const dir of [sealedDir, resultsDir]) {
    for (const date of findings.attempt(() => files.folder.namesIn(dir).map(dateOfFile)) ?? []) {
      if (date !== null && !listedDates.has(date)) findings.add(`${dir}/${date}.json is not in ${paths.sealList}`);
    }
  }
  const days = sealList.map((listed, index) => {
    const before = sealList[index + 1];
    if (before && before.date >= listed.date)
      findings.add(`${paths.sealList}: ${before.date} is repeated or out of order`);
    // The path comes from the date, never from the list's own `file`.
    const sealed = findings.attempt(() => readSealedFile(files, listed, before, findings));
    if (sealed && sealed.format > exportFormat) {
      findings.add(
        `${sealedPath(listed.date)} is in format ${sealed.format}, which an export of format ${exportFormat} cannot hold`,
      );
    }
    const results = findings.attempt(() =>
      files.json(resultsPath(listed.date), resultsDocument.schemaIn(exportFormat)),
    );
    return sealed && results && { listed, ...sealed, results };
  });
  return days.every((day) => day !== null) ? days.reverse() : null;
}

function readSealedFile(
  files: UntrustedFiles,
  listed: SealJson,
  before: SealJson | undefined,
  findings: Findings,
): Pick<SealedDay, "content" | "format"> | null {
  const path = sealedPath(listed.date);
  const bytes = files.bytes(path);
  const sha256 = sha256Of(bytes);
  if (sha256 !== listed.sha256)
    findings.add(`${path} has SHA-256 ${sha256}, but ${paths.sealList} lists ${listed.sha256}`);
  const json = files.parse(path, bytes);
  const format = declaredFormat(json, "seal_format", path) ?? currentFormat;
  const content = validated(path, sealedDocument.schemaIn(format), json);
  if (content.forecasts.length !== listed.forecasts) {
    findings.add(
      `${path} holds ${content.forecasts.length} forecasts, but ${paths.sealList} lists ${listed.forecasts}`,
    );
  }
  if (content.previous_sha256 !== (before?.sha256 ?? null)) {
    const found = before ? `${before.date} has ${before.sha256}` : "it is the first that is listed";
    findings.add(`the chain is broken: ${path} follows ${content.previous_sha256 ?? "no seal"}, but ${found}`);
  }
  const faults = [...sealedFormFaults(content)];
  for (const fault of faults) findings.add(`${path}: ${fault}`);
  return faults.length === 0 ? { content, format } : null;
}
