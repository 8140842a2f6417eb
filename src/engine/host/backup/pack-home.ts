import {
  chmodSync,
  closeSync,
  copyFileSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmSync,
} from "node:fs";
import { dirname, join, relative } from "node:path";
import { Refusal } from "../../../contract/failure.js";
import type { Home } from "../../base/home.js";
import { copyStore } from "../../store/backup.js";
import { checkStore } from "../../store/check-store.js";
import { refuseLostStore } from "../../store/lost-store.js";
import { belongsInBackup } from "./contents.js";
import { tar } from "./tar.js";

export interface Packed {
  files: number;
  /** The symbolic links that were left out, since they could lead anywhere. Paths are relative to the home. */
  links: string[];
}

/** Writes the backup whole or not at all. It is safe while the engine runs. */
export async function packHome(home: Home, archive: string): Promise<Packed> {
  refuseLostStore(home);
  if (!existsSync(home.storeFile))
    throw new Refusal(
      `${home.dir} has no store to back up. Run this as the home's owner, or name the home with --home.`,
    );
  if (existsSync(archive)) throw new Refusal(`${archive} exists, and a backup never overwrites. Choose a new name.`);
  if (!existsSync(dirname(archive))) throw new Refusal(`${dirname(archive)} does not exist. Create it first.`);
  checkStore(home.storeFile);

  const { files: found, links } = listFolder(home, home.dir);
  // secrets.env may be a link to a file of any name.
  const secrets = existsSync(home.secretsFile) && realpathSync(home.secretsFile);
  const files = found.filter((file) => realpathSync(file) !== secrets);
  const staging = mkdtempSync(join(dirname(archive), ".pitboss-backup-"));
  try {
    // The files are copied first, because tar fails on one that changes while it is read, as the log does.
    const copyDir = join(staging, "home");
    for (const file of files) {
      const copy = join(copyDir, relative(home.dir, file));
      mkdirSync(dirname(copy), { recursive: true });
      if (file === home.storeFile) copyStore(file, copy);
      else copyFileSync(file, copy);
    }
    const packed = join(staging, "backup.tar.gz");
    await tar(["-czf", packed, "-C", copyDir, "."], `${archive} could not be written`);
    chmodSync(packed, 0o600);
    flush(packed);
    renameSync(packed, archive);
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
  return { files: files.length, links: links.map((link) => relative(home.dir, link)) };
}

/** A network disk may report a failed write only now. */
function flush(path: string): void {
  const file = openSync(path, "r");
  try {
    fsyncSync(file);
  } finally {
    closeSync(file);
  }
}

function listFolder(home: Home, dir: string, found = { files: [] as string[], links: [] as string[] }): typeof found {
  for (const entry of readdirSync(dir, { withFileTypes: true })) {
    const path = join(dir, entry.name);
    if (!belongsInBackup(home, path)) continue;
    if (entry.isDirectory()) listFolder(home, path, found);
    // The configuration and the store are copied even if they are links, since a backup is useless without them.
    else if (entry.isFile() || path === home.configFile || path === home.storeFile) found.files.push(path);
    else if (entry.isSymbolicLink()) found.links.push(path);
  }
  return found;
}
