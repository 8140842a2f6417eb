import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { messageOf, Refusal } from "../../contract/failure.js";
import { Folder } from "../export/folder/folder.js";
import { paths } from "../format/layout.js";
import { Findings } from "./findings.js";
import { UntrustedFiles } from "./untrusted-files.js";
import type { Verification } from "./verification.js";
import { verifyExport } from "./verify-export.js";
import { verifySealedFile } from "./verify-sealed-file.js";

/** Checks an export's folder or one sealed file. A fault in the files is a discrepancy; a newer format is a Refusal. */
export function verify(path: string, options: { sha256: string | null }): Verification {
  const { target, isFolder } = locate(path);
  if (isFolder && !existsSync(join(target, dirname(paths.sealList)))) {
    throw new Refusal(
      `${path} is not an export: it has no data folder. Give the folder that \`pitboss export --out\` wrote.`,
    );
  }
  const sha256 = options.sha256?.toLowerCase() ?? null;
  const findings = new Findings();
  const files = new UntrustedFiles(new Folder(isFolder ? target : dirname(target)));
  const { checked, takenOnTrust, forecasts } = findings.attempt(() =>
    isFolder ? verifyExport(files, sha256, findings) : verifySealedFile(files, basename(target), sha256, findings),
  ) ?? { checked: [], takenOnTrust: [], forecasts: 0 };
  const kind = isFolder ? "export" : "sealed-file";
  return { ok: findings.count === 0, kind, checked, discrepancies: findings.list(), takenOnTrust, forecasts };
}

/** The path itself is the user's own choice, so it may be a link. */
function locate(path: string): { target: string; isFolder: boolean } {
  try {
    return { target: realpathSync(path), isFolder: statSync(path).isDirectory() };
  } catch (error) {
    throw new Refusal(`${path} cannot be read (${messageOf(error)}). Give an export's folder, or one sealed file.`);
  }
}
