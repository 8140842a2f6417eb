import { anySealedFileSchema } from "../../record/documents/sealed-file.js";
import { sha256Of } from "../../record/encoding/sha256.js";
import { declaredFormat } from "../../record/formats.js";
import type { Findings } from "./findings.js";
import { sealedFormFaults } from "./read/sealed-form.js";
import { type UntrustedFiles, validated } from "./read/untrusted-files.js";
import { type CheckSummary, nothingChecked } from "./verification.js";

export function verifySealedFile(
  files: UntrustedFiles,
  name: string,
  hashes: string[],
  findings: Findings,
): CheckSummary {
  const bytes = files.bytes(name);
  const found = sha256Of(bytes);
  for (const sha256 of hashes.filter((hash) => hash !== found))
    findings.add(`${name} has SHA-256 ${found}, not ${sha256}`);
  const json = files.parse(name, bytes);
  if (declaredFormat(json, "seal_format", "This sealed file") === null)
    findings.add(`${name}: seal_format names no format`);
  const content = validated(name, anySealedFileSchema, json);
  for (const fault of sealedFormFaults(content)) findings.add(`${name}: ${fault}`);
  const { date, forecasts, markets } = content;
  const form = `the form of the sweep of ${date}: ${forecasts.length} forecasts on ${markets.length} markets`;
  const timing = "that it was published before its markets resolved: the site's history has the time";
  return {
    ...nothingChecked,
    checked: hashes.length === 0 ? [form] : [form, `its SHA-256, ${found}, against the given one`],
    takenOnTrust:
      hashes.length === 0 ? [`that ${found} is the SHA-256 that was published: give --sha256`, timing] : [timing],
    forecasts: forecasts.length,
  };
}
