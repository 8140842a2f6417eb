// Puts the site's pages beside the export that they are made from.

import { existsSync } from "node:fs";
import { join } from "node:path";
import type { ExportSummary } from "../../../contract/answers.js";
import { messageOf, Refusal } from "../../../contract/failure.js";
import { ledgerIndexSchema } from "../../../record/documents/ledger-index.js";
import { paths, transcriptsDir } from "../../../record/export-paths.js";
import type { FromSweeps, PublicRecord } from "../../../record/public-record.js";
import { computeAfresh } from "../../../record/public-record.js";
import { sitePaths } from "../../../site/paths.js";
import { siteFiles } from "../../../site/site.js";
import type { SiteFile } from "../../../site/site-file.js";
import { cardSignature, changingDirs, pageSignature, svgSignature } from "../../../site/site-file.js";
import { Folder, NotPlainFile } from "../../base/folder.js";
import { knownLanguages } from "../../base/languages.js";
import { Findings } from "../../verify/findings.js";
import { readExport } from "../../verify/read/read-export.js";
import { UntrustedFiles } from "../../verify/read/untrusted-files.js";
import { drawCard } from "./draw-card.js";
import { keyOf } from "./export-cache.js";
import { type PlannedFile, Update } from "./folder/update.js";
import { withFolder } from "./folder/with-folder.js";
import { readLanguages } from "./languages.js";
import { transcriptOrNull } from "./page-transcripts.js";

/** Writes the pages of anyone's export. A refusal changes nothing there. */
export function writePages(dir: string): ExportSummary {
  refuseWithoutExport(dir);
  return withFolder(dir, (folder, stagingDir) => {
    const update = new Update(folder, stagingDir, new Map());
    stagePages(update, untrustedSiteFiles(folder), transcriptPagesIn(folder));
    update.commit();
    return update.summary;
  });
}

/** The paths that are not what the export's data gives. It only reads, so the folder may be read-only. */
export function differingPages(dir: string): string[] {
  refuseWithoutExport(dir);
  const folder = new Folder(dir);
  const planned = new Set<string>();
  const differing: string[] = [];
  for (const { path, content } of untrustedSiteFiles(folder)) {
    planned.add(path);
    if (!orElse(false, () => folder.holds(path, Buffer.from(content())))) differing.push(path);
  }
  return [...differing, ...leftOverFiles(folder, planned, transcriptPagesIn(folder))].sort();
}

function refuseWithoutExport(dir: string): void {
  if (existsSync(join(dir, paths.methodology))) return;
  throw new Refusal(`${dir} holds no export: it has no ${paths.methodology}. \`pitboss export --out DIR\` writes one.`);
}

function* untrustedSiteFiles(folder: Folder): Generator<SiteFile> {
  const files = new UntrustedFiles(folder);
  const findings = new Findings();
  try {
    const { record, documents } = readExport(files, findings);
    if (!record || findings.count > 0) throw new Error(findings.list()[0]);
    const ledger = record.format === 1 ? null : files.json(paths.ledger, ledgerIndexSchema);
    const textAt = (path: string): string => files.bytes(path).toString();
    const languages = readLanguages(record.publisher.languages);
    const transcriptAt = (path: string): string | null => transcriptOrNull(folder, path);
    const { metrics } = documents;
    yield* siteFiles({ record, metrics, ledger, textAt, transcriptAt, drawCard, fromSweeps: computeAfresh, languages });
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal(`Cannot make pages from ${folder.root}: ${messageOf(error)}.`);
  }
}

/** Pages that are there are kept up to date even if none are asked for, or a voided round's picks would stay on them. */
export function hasPages(folder: Folder): boolean {
  return orElse(false, () => folder.startsWith(sitePaths.methodology, pageSignature));
}

/** For an export that this process has just written, whose files need no checks. */
export function stageOwnPages(update: Update, record: PublicRecord, fromSweeps: FromSweeps): void {
  const textAt = (path: string): string => update.folder.read(path).toString();
  const [metrics, ledger] = [paths.metrics, paths.ledger].map((path) => JSON.parse(textAt(path)));
  const languages = readLanguages(record.publisher.languages);
  const transcriptAt = (path: string): string | null => transcriptOrNull(update.folder, path);
  stagePages(update, siteFiles({ record, metrics, ledger, textAt, transcriptAt, drawCard, fromSweeps, languages }));
}

function stagePages(update: Update, files: Iterable<SiteFile>, otherPages: string[] = []): void {
  const { folder } = update;
  const planned = new Set<string>();
  for (const { path, inputs, signature, content } of files) {
    const key = keyOf(inputs);
    planned.add(path);
    if (update.keepIfCurrent(path, key)) continue;
    const file = { path, key, flush: !isOneOfMany(path), content };
    if (!isReplaceable(folder, path, signature)) update.yieldTo(path);
    else if (signature === cardSignature) stageCard(update, file);
    else update.put(file);
  }
  for (const path of leftOverFiles(folder, planned, otherPages)) update.remove(path);
}

/** A card that cannot be drawn must not hold up a seal or a void, and its older picture may claim too much. */
function stageCard(update: Update, file: PlannedFile): void {
  const { summary } = update;
  let png: ReturnType<PlannedFile["content"]> = null;
  try {
    if (summary.cardsFailure === undefined) png = file.content();
  } catch (error) {
    summary.cardsFailure = messageOf(error);
  }
  if (png) update.put({ ...file, content: () => png });
  else update.remove(file.path);
}

/** An export of one's own need not list these many folders, since it removes each page with its transcript. */
function transcriptPagesIn(folder: Folder): string[] {
  return orElse([], () => folder.filesUnder(transcriptsDir)).filter((path) => path.endsWith(".html"));
}

function leftOverFiles(folder: Folder, planned: Set<string>, otherPages: string[]): string[] {
  // A language's own folder comes last, so that it goes with its last page.
  const translatedDirs = knownLanguages()
    .slice(1)
    .flatMap((code) => [...changingDirs.map((dir) => `${code}/${dir}`), code]);
  const isOurs = (path: string): boolean =>
    [pageSignature, svgSignature, cardSignature].some((start) => isReplaceable(folder, path, start));
  return [...changingDirs, ...translatedDirs]
    .flatMap((dir) => orElse([], () => folder.namesIn(dir)).map((name) => `${dir}/${name}`))
    .concat(otherPages)
    .filter((path) => !planned.has(path) && isOurs(path));
}

/** Flushing each of these would be slow. A power cut can leave one empty, so an empty one counts as Pitboss's own. */
function isOneOfMany(path: string): boolean {
  return /^(transcripts\/|charts\/)|(^|\/)pairs\/|\/\d[^/]*\.html$/.test(path);
}

function isReplaceable(folder: Folder, path: string, signature: SiteFile["signature"]): boolean {
  return orElse(false, () => {
    const size = folder.sizeOf(path);
    return size === null || (size === 0 && isOneOfMany(path)) || folder.startsWith(path, signature);
  });
}

/** Pitboss writes no links, so one that is in the way is someone else's. */
function orElse<Value>(ifNotPlain: Value, read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    if (error instanceof NotPlainFile) return ifNotPlain;
    throw error;
  }
}
