import * as z from "zod";
import { Refusal } from "../../contract/failure.js";
import { dateOfFile, paths, sealedDir, sealedPath } from "../format/layout.js";
import { sha256Of } from "../format/sealed-file.js";
import type { SealedSweep } from "../stats/what-counts.js";
import type { Folder } from "./folder/folder.js";

const listedSealsSchema = z.array(z.object({ date: z.string(), sha256: z.string() }));

type FoundSeal = z.infer<typeof listedSealsSchema>[number];

/** A restored or second server must not overwrite published seals with a different history. */
export function refuseFork(folder: Folder, sweeps: SealedSweep[]): void {
  const stored = new Map(sweeps.map(({ date, seal }) => [date, seal.sha256]));
  for (const { date, sha256 } of [...listedSeals(folder), ...sealedFiles(folder)]) {
    if (stored.get(date) === sha256) continue;
    const fault = stored.has(date) ? "differs from this home's" : "this home does not have";
    throw new Refusal(
      `${folder.root} holds a seal of ${date} that ${fault}, so exporting there would fork the record. ` +
        "Export from the home that made that seal, or to another folder.",
    );
  }
}

function listedSeals(folder: Folder): FoundSeal[] {
  if (folder.sizeOf(paths.sealList) === null) return [];
  const text = folder.read(paths.sealList).toString();
  try {
    return listedSealsSchema.parse(JSON.parse(text));
  } catch {
    throw new Refusal(
      `${paths.sealList} in ${folder.root} is not a list of seals, so a fork of the record cannot be ruled out. ` +
        "Restore it from the site's history, or remove it.",
    );
  }
}

function sealedFiles(folder: Folder): FoundSeal[] {
  return folder
    .namesIn(sealedDir)
    .flatMap((name) => dateOfFile(name) ?? [])
    .filter((date) => folder.sizeOf(sealedPath(date)) !== null)
    .map((date) => ({ date, sha256: sha256Of(folder.read(sealedPath(date))) }));
}
