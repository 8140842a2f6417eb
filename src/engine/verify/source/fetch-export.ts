import { Refusal } from "../../../contract/failure.js";
import { ledgerIndexSchema } from "../../../record/documents/ledger-index.js";
import { sealList } from "../../../record/documents/sweeps.js";
import { paths, resultsPath, schemaPath, sealedPath } from "../../../record/export-paths.js";
import { groupBy } from "../../../record/stats/aggregate.js";
import { transcriptsOf } from "../../../record/transcripts/removals.js";
import { Folder } from "../../base/folder.js";
import { maxReplyBytes } from "../../config/authorities.js";
import { Findings } from "../findings.js";
import { mostStamps } from "../ledger/check-stamps.js";
import { readExport } from "../read/read-export.js";
import { maxTranscriptBytes } from "../read/read-transcript.js";
import { limits, UntrustedFiles } from "../read/untrusted-files.js";
import type { Download } from "./download.js";

/** A century of daily sweeps. Without a limit, a short list could ask for millions of requests. */
const mostSeals = 36_525;
const mostTranscriptsBytes = 20_000_000_000;

/** Fetches every file that the checks read. What is missing or wrong is left for them to report. */
export async function fetchExport(download: Download, dir: string): Promise<void> {
  const folder = new Folder(dir);
  const ignored = new Findings();
  const documents = { fileBytes: limits.fileBytes, totalBytes: limits.totalBytes, usedBytes: 0 };
  // One at a time, so that a server which answers everything with too much is refused at its first answer.
  for (const path of [paths.methodology, paths.sealList, paths.ledger]) await download.files([path], documents);
  if (folder.sizeOf(paths.methodology) === null && folder.sizeOf(paths.sealList) === null) return;

  const files = new UntrustedFiles(folder);
  const dates =
    ignored.attempt(() => files.json(paths.sealList, sealList.schemaIn("any")).map(({ date }) => date)) ?? [];
  const index = ignored.attempt(() => files.json(paths.ledger, ledgerIndexSchema));
  if (dates.length > mostSeals) throw new Refusal(`${paths.sealList} lists more than the limit of ${mostSeals} seals.`);
  const { audit, bets, incidents, leaderboard, metrics, reports, rounds } = paths;
  const listed = [...(index?.files.toReversed() ?? []), ...dates.map(resultsPath), ...dates.map(sealedPath)];
  await download.files(
    [rounds, metrics, leaderboard, reports, bets, audit, incidents, schemaPath("methodology"), ...listed],
    documents,
  );
  if (index) {
    const indexBefore = folder.read(paths.ledger);
    await download.files([paths.ledger], documents);
    if (!folder.holds(paths.ledger, indexBefore))
      throw new Refusal("The site was updated while it was being read. Try again.");
  }

  const stamps = index && index.stamps.length <= mostStamps ? index.stamps.map(({ file }) => file) : [];
  await download.files(stamps, { fileBytes: maxReplyBytes, totalBytes: Infinity, usedBytes: 0 });
  const { record } = readExport(new UntrustedFiles(folder), ignored);
  if (!record) return;
  const transcripts = { fileBytes: maxTranscriptBytes, totalBytes: mostTranscriptsBytes, usedBytes: 0 };
  const byPresence = groupBy(transcriptsOf(record), ({ state }) => (state === "published" ? "there" : "absent"));
  const pathsThatAre = (presence: "there" | "absent"): string[] =>
    byPresence.get(presence)?.map(({ path }) => path) ?? [];
  await download.files(pathsThatAre("there"), transcripts);
  await download.files(pathsThatAre("absent"), transcripts, "head");
}
