import { existsSync, lstatSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { paths, transcriptsDir } from "../../../record/export-paths.js";
import type { SiteSize } from "../../store/sizes.js";

const statBlockBytes = 512;

/** It looks at every file, so an engine leaves it to a job. Null if the folder holds no export. */
export function measureSite(dir: string, address: string | null): SiteSize | null {
  if (!existsSync(join(dir, paths.methodology))) return null;
  const size = { dir, bytes: 0, transcriptBytes: 0, diskBytes: 0, isOnGitHub: isOnGitHub(dir, address) };
  function add(folder: string, isServed: boolean): void {
    for (const name of unlessGone(() => readdirSync(folder)) ?? []) {
      const stats = unlessGone(() => lstatSync(join(folder, name)));
      size.diskBytes += (stats?.blocks ?? 0) * statBlockBytes;
      const bytesBefore = size.bytes;
      if (stats?.isDirectory()) add(join(folder, name), isServed && !name.startsWith("."));
      else if (isServed) size.bytes += stats?.size ?? 0;
      if (folder === dir && name === transcriptsDir) size.transcriptBytes = size.bytes - bytesBefore;
    }
  }
  add(dir, true);
  return size;
}

function isOnGitHub(dir: string, address: string | null): boolean {
  const gitConfig = unlessGone(() => readFileSync(join(dir, ".git/config"), "utf8")) ?? "";
  const hasPagesFile = [".nojekyll", "CNAME"].some((name) => existsSync(join(dir, name)));
  return hasPagesFile || /^\s*(push)?url\s*=.*github/im.test(gitConfig) || /\.github\.io\b/i.test(address ?? "");
}

/** An export or git may remove a file meanwhile, and a folder such as `lost+found` is not for this user. */
function unlessGone<Value>(read: () => Value): Value | null {
  try {
    return read();
  } catch {
    return null;
  }
}
