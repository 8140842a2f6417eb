import { basename, relative, sep } from "node:path";
import type { Home } from "../../base/home.js";

/** Whether a path in the home goes into a backup. The store does, but as a copy with no journal beside it. */
export function belongsInBackup(home: Home, path: string): boolean {
  // This also leaves out copies of the secrets, such as `secrets.env.bak` or an editor's swap file.
  if (relative(home.dir, path).includes(basename(home.secretsFile))) return false;
  if (path === home.socketFile || path.startsWith(home.lockFile) || path.startsWith(`${home.storeFile}-`)) return false;
  return ![home.programsDir, home.backupsDir, home.cacheDir].some((dir) => (path + sep).startsWith(dir + sep));
}
