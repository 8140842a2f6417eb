// How an update left each path, and which of them nothing has touched since.
import { memoized } from "../../../../contract/memoized.js";
import { minuteMs } from "../../../../contract/units.js";
import { HelperThread } from "../threads/helper-thread.js";

export interface KnownFile {
  /** What the file was made from. */
  key: string | null;
  identity: string;
  /** Where each of its parts lies, by the part's key. */
  parts?: Map<string, [startByte: number, endByte: number]>;
}

export type KnownFiles = Map<string, KnownFile>;

/** Three long strings are far quicker to store, and to send to a thread, than an object for each file. */
export interface PackedFiles extends Record<"paths" | "keys" | "identities", string> {
  parts: Map<string, KnownFile["parts"]>;
}

export type TouchedRequest = Pick<PackedFiles, "paths" | "identities"> & { root: string };

const separator = "\0";
const thread = new HelperThread<TouchedRequest, string[]>("folder-thread", 5 * minuteMs);

export function packed(files: KnownFiles): PackedFiles {
  const [paths, known] = [[...files.keys()], [...files.values()]];
  return {
    paths: paths.join(separator),
    keys: known.map(({ key }) => key ?? "").join(separator),
    identities: known.map(({ identity }) => identity).join(separator),
    parts: new Map(paths.filter((_, index) => known[index]?.parts).map((path) => [path, files.get(path)?.parts])),
  };
}

export function fieldsOf(column: string): string[] {
  return column.split(separator);
}

/** Starts to look at the files. The function that it gives waits for the paths that are not as they were left. */
export function lookForTouched(root: string, { paths, identities }: PackedFiles): () => string[] {
  const reply = thread.ask({ root, paths, identities });
  return memoized(() => {
    try {
      return reply();
    } catch {
      // Every file is then compared, which reports any fault of the folder.
      return fieldsOf(paths);
    }
  });
}

export function untouchedOf({ paths, keys, identities, parts }: PackedFiles, touched: () => string[]): KnownFiles {
  const [ownKeys, ownIdentities] = [fieldsOf(keys), fieldsOf(identities)];
  const files: KnownFiles = new Map();
  for (const [index, path] of fieldsOf(paths).entries()) {
    files.set(path, { key: ownKeys[index] || null, identity: ownIdentities[index] ?? "", parts: parts.get(path) });
  }
  for (const path of touched()) files.delete(path);
  return files;
}
