import { paths } from "../../../record/export-paths.js";
import { declaredFormat } from "../../../record/formats.js";
import type { Folder } from "../../base/folder.js";

/** Overwriting a later release's export would drop its new keys, and leave its new files out of date. */
export function refuseNewerFormat(folder: Folder): void {
  if (folder.sizeOf(paths.methodology) === null) return;
  try {
    const methodology: unknown = JSON.parse(folder.read(paths.methodology).toString());
    declaredFormat(methodology, "export_format", `The export in ${folder.root}`);
  } catch (error) {
    // A damaged file declares no format, and the export repairs it.
    if (!(error instanceof SyntaxError)) throw error;
  }
}
