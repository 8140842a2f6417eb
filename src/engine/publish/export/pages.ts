// Puts the site's pages beside the export that they are made from.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { messageOf, Refusal } from "../../../contract/failure.js";
import type { ExportSummary } from "../../../contract/operations.js";
import { paths } from "../../../record/export-paths.js";
import { sitePaths } from "../../../site/paths.js";
import { siteFiles } from "../../../site/site.js";
import { type ExportFiles, pageDirs, pageSignature } from "../../../site/site-file.js";
import { type Folder, NotPlainFile } from "../../base/folder.js";
import { UntrustedFiles } from "../../verify/read/untrusted-files.js";
import { keyOf } from "./export-cache.js";
import { Update } from "./folder/update.js";
import { withFolder } from "./folder/with-folder.js";

/** Writes the pages of anyone's export. A refusal changes nothing there. */
export function writePages(dir: string): ExportSummary {
  return withStagedPages(dir, (update) => {
    update.commit();
    return update.summary;
  });
}

/** The paths that are not what the export's data gives. It changes nothing. */
export function differingPages(dir: string): string[] {
  return withStagedPages(dir, (update) => [...update.pendingPaths(), ...update.summary.blocked].sort());
}

function withStagedPages<Result>(dir: string, use: (update: Update) => Result): Result {
  if (!existsSync(join(dir, paths.methodology))) {
    throw new Refusal(
      `${dir} holds no export: it has no ${paths.methodology}. \`pitboss export --out DIR\` writes one.`,
    );
  }
  return withFolder(dir, (folder, stagingDir) => {
    const update = new Update(folder, stagingDir, new Map());
    const untrusted = new UntrustedFiles(folder);
    try {
      stagePages(update, {
        json: (path, schema) => untrusted.json(path, schema),
        text: (path) => untrusted.bytes(path).toString(),
      });
    } catch (error) {
      if (error instanceof Refusal) throw error;
      throw new Refusal(`Cannot make pages from ${dir}: ${messageOf(error)}.`);
    }
    return use(update);
  });
}

/** Pages that are there are kept up to date even if none are asked for, or a voided round's picks would stay on them. */
export function hasPages(folder: Folder): boolean {
  return orElse(false, () => folder.startsWith(sitePaths.methodology, pageSignature));
}

/** For an export that this process has just written, whose files need no checks. */
export function stageOwnPages(update: Update): void {
  const text = (path: string): string => update.folder.read(path).toString();
  stagePages(update, { json: (path) => JSON.parse(text(path)), text });
}

function stagePages(update: Update, files: ExportFiles): void {
  const { folder } = update;
  const planned = new Set<string>();
  for (const { path, inputs, signature, text } of siteFiles(files)) {
    const key = keyOf(inputs);
    planned.add(path);
    if (update.isCurrent(path, key) || isReplaceable(folder, path, signature)) {
      update.put({ path, key, flush: !isOneOfMany(path), content: text });
    } else update.yieldTo(path);
  }
  for (const dir of pageDirs) {
    for (const path of orElse([], () => folder.namesIn(dir)).map((name) => `${dir}/${name}`)) {
      if (!planned.has(path) && orElse(false, () => folder.startsWith(path, pageSignature))) update.remove(path);
    }
  }
}

/** Flushing each of these would be slow. A power cut can leave one empty, so an empty one counts as Pitboss's own. */
function isOneOfMany(path: string): boolean {
  return /^(rounds|sweeps)\/\d/.test(path);
}

function isReplaceable(folder: Folder, path: string, signature: string): boolean {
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
