import { existsSync, mkdtempSync, realpathSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { messageOf, Refusal } from "../../../contract/failure.js";
import { paths } from "../../../record/export-paths.js";
import { Folder } from "../../base/folder.js";
import { limits } from "../read/untrusted-files.js";
import type { FetchOptions } from "./download.js";
import { Download } from "./download.js";
import { fetchExport } from "./fetch-export.js";

/** An export or one sealed file, on disk. */
export interface Source {
  folder: Folder;
  /** The sealed file's name in the folder, or null for an export. */
  fileName: string | null;
  /** It is a copy of the files that the export lists. */
  isFetched: boolean;
  /** The files that a cache gave, and that are older than the others. */
  stale: string[];
}

/** Opens a path, or copies from an address into a folder that is removed afterwards. */
export async function withSource<Result>(
  target: string,
  options: FetchOptions,
  use: (source: Source) => Result | Promise<Result>,
): Promise<Result> {
  if (!/^https?:\/\//i.test(target)) return use(checked(target, localSource(target)));
  const dir = mkdtempSync(join(tmpdir(), "pitboss-verify-"));
  try {
    return await use(checked(target, await fetchedSource(target, dir, options)));
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
}

/** The same, where one sealed file will not do. */
export function withExport<Result>(
  target: string,
  options: FetchOptions,
  use: (source: Source) => Result | Promise<Result>,
): Promise<Result> {
  return withSource(target, options, (source) => {
    if (source.fileName !== null) throw new Refusal(`${target} is one file. Give the export's folder, or its address.`);
    return use(source);
  });
}

function checked(target: string, source: Source): Source {
  if (existsSync(join(source.folder.root, source.fileName ?? dirname(paths.sealList)))) return source;
  if (source.fileName !== null) throw new Refusal(`${target} was not found.`);
  if (source.isFetched)
    throw new Refusal(
      `${target} is not an export: it serves no ${paths.methodology}. Give the address of the site's root.`,
    );
  throw new Refusal(
    `${target} is not an export: it has no data folder. Give the folder that \`pitboss export --out\` wrote.`,
  );
}

/** The path itself is the user's own choice, so it may be a link. */
function localSource(path: string): Source {
  try {
    const real = realpathSync(path);
    const isFolder = statSync(real).isDirectory();
    return {
      folder: new Folder(isFolder ? real : dirname(real)),
      fileName: isFolder ? null : basename(real),
      isFetched: false,
      stale: [],
    };
  } catch (error) {
    throw new Refusal(`${path} cannot be read (${messageOf(error)}). Check the path.`);
  }
}

async function fetchedSource(target: string, dir: string, options: FetchOptions): Promise<Source> {
  if (!URL.canParse(target)) throw new Refusal(`${target} is not a web address.`);
  const { origin, pathname } = new URL(target);
  const fileName = /\/([\w-]+\.json)$/.exec(pathname)?.[1] ?? null;
  const download = new Download(origin + pathname.replace(/\/([\w-]+\.json|index\.html)?$/, ""), dir, options);
  if (options.bypassesCaches) await download.bypassCaches(fileName ?? paths.methodology);
  if (fileName)
    await download.files([fileName], { fileBytes: limits.fileBytes, totalBytes: limits.totalBytes, usedBytes: 0 });
  else await fetchExport(download, dir);
  return { folder: new Folder(dir), fileName, isFetched: true, stale: download.stalePaths() };
}
