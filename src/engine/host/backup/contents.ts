import { closeSync, openSync, readdirSync, readSync } from "node:fs";
import { basename, join, relative, sep } from "node:path";
import type { Home } from "../../base/home.js";
import { fileIdOf } from "../../base/paths.js";
import { applicationId } from "../../store/connect.js";
import { holdsMember } from "./tar.js";
import { isWorkDirName } from "./work-dir.js";

const applicationIdOffset = 68;
/** Where a file shows that it is of tar, gzip, bzip2, xz or zstd. */
const archiveMarks: [offset: number, mark: string][] = [
  [257, "ustar"],
  [0, "\x1f\x8b"],
  [0, "BZh"],
  [0, "\xfd7zXZ"],
  [0, "\x28\xb5\x2f\xfd"],
];

/** Whether a path in the home goes into a backup. The store does, but as a copy with no journal beside it. */
export function belongsInBackup(home: Home, path: string): boolean {
  // This also leaves out copies of the secrets, such as `secrets.env.bak` or an editor's swap file.
  if (relative(home.dir, path).includes(basename(home.secretsFile))) return false;
  if (path === home.socketFile || path.startsWith(home.lockFile) || path.startsWith(`${home.storeFile}-`)) return false;
  return ![home.programsDir, home.backupsDir, home.cacheDir].some((dir) => (path + sep).startsWith(dir + sep));
}

/** What a backup takes from a home and what it leaves. Paths are relative to the home. */
export interface Contents {
  /** The store, the configuration and the logs. */
  ownFiles: string[];
  /** The operator's files, any of which may be a secret. */
  otherFiles: string[];
  /** Left out: earlier backups, and copies of a store. */
  backups: string[];
  /** Left out, since they could lead anywhere. */
  links: string[];
  /** An empty one can matter, as git's `refs` does. */
  folders: string[];
}

export async function contentsOf(home: Home): Promise<Contents> {
  const contents: Contents = { ownFiles: [], otherFiles: [], backups: [], links: [], folders: [] };
  // secrets.env may be a link to a file of any name.
  const secretsId = fileIdOf(home.secretsFile);
  async function list(dir: string): Promise<void> {
    for (const entry of readdirSync(dir, { withFileTypes: true })) {
      const path = join(dir, entry.name);
      const name = relative(home.dir, path);
      if (
        !belongsInBackup(home, path) ||
        [home.lastBackupFile, home.serviceFile].includes(path) ||
        isWorkDirName(entry.name)
      )
        continue;
      // The configuration and the store are copied even if they are links, since a backup is useless without them.
      if (path === home.configFile || path === home.storeFile) contents.ownFiles.push(name);
      else if (entry.isDirectory()) {
        contents.folders.push(name);
        await list(path);
      } else if (entry.isSymbolicLink()) contents.links.push(name);
      else if (!entry.isFile() || [secretsId, null].includes(fileIdOf(path))) continue;
      else if (dir === home.logsDir && /^engine\.log(\.\d+)?$/.test(entry.name)) contents.ownFiles.push(name);
      else contents[(await isBackup(home, path)) ? "backups" : "otherFiles"].push(name);
    }
  }
  await list(home.dir);
  return contents;
}

/** It goes by the content, since a backup may have any name. */
async function isBackup(home: Home, path: string): Promise<boolean> {
  const head = Buffer.alloc(512);
  const file = openSync(path, "r");
  try {
    readSync(file, head);
  } finally {
    closeSync(file);
  }
  const holds = (offset: number, mark: string): boolean => head.toString("latin1").startsWith(mark, offset);
  if (holds(0, "SQLite format 3")) return head.readUInt32BE(applicationIdOffset) === applicationId;
  return archiveMarks.some((mark) => holds(...mark)) && holdsMember(path, basename(home.storeFile));
}
