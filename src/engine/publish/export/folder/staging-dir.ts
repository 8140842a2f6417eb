// An export prepares its files in a hidden folder of the site, which also holds the lock that admits one writer.
import { randomUUID } from "node:crypto";
import {
  closeSync,
  constants,
  fstatSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { Refusal } from "../../../../contract/failure.js";
import { minuteMs } from "../../../../contract/units.js";
import { Folder } from "../../../base/folder.js";
import { lockFile } from "../../../store/lock.js";

const prefix = ".pitboss-export-";
const workName = `${prefix}work`;
const lockPath = `${workName}/lock`;
const ignorePath = `${workName}/.gitignore`;
const longestWaitMs = 5 * minuteMs;

/** Waits for other exports to the same folder, and removes what crashed ones left. Leaves nothing behind itself. */
export function withStagingDir<Result>(root: string, work: (stagingDir: string) => Result): Result {
  const release = waitForLock(root);
  try {
    for (const name of readdirSync(root)) if (name.startsWith(prefix) && name !== workName) remove(join(root, name));
    const stagingDir = join(root, workName, "files");
    remove(stagingDir);
    mkdirSync(stagingDir);
    return work(stagingDir);
  } finally {
    try {
      removeWorkDir(root);
    } finally {
      release();
    }
  }
}

function waitForLock(root: string): () => void {
  const giveUpAtMs = performance.now() + longestWaitMs;
  while (performance.now() < giveUpAtMs) {
    const release = tryLock(root);
    if (release) return release;
  }
  throw new Refusal(`Another export is still writing to ${root}. Try again once it has ended.`);
}

/** Null if another export holds the lock, or has just finished and removed the lock file. */
function tryLock(root: string): (() => void) | null {
  const file = openLockFile(root);
  if (file === null) return null;
  // A lock on a file that has since been removed excludes nobody. While `file` is open, its inode is not reused.
  const isRemoved = (): boolean =>
    lstatSync(join(root, lockPath), { throwIfNoEntry: false })?.ino !== fstatSync(file).ino;
  let unlock: (() => void) | null = null;
  const release = (): void => {
    unlock?.();
    // Only now, because closing any descriptor of a file drops the process's locks on it.
    closeSync(file);
  };
  try {
    unlock = lockFile(join(root, lockPath));
    if (unlock && !isRemoved()) return release;
  } catch (error) {
    if (!isRemoved()) {
      release();
      throw error;
    }
  }
  release();
  return null;
}

/** Creates the work folder and its lock file. Null if a finishing export removed the folder meanwhile. */
function openLockFile(root: string): number | null {
  const folder = new Folder(root);
  // This refuses a link in the place of the folder or the file.
  folder.sizeOf(lockPath);
  try {
    mkdirSync(join(root, workName), { recursive: true });
    // A deploy that runs during the export, or after a crash, must not commit this folder.
    if (!folder.sizeOf(ignorePath)) writeFileSync(join(root, ignorePath), "*\n");
    return openSync(join(root, lockPath), constants.O_CREAT | constants.O_RDWR | constants.O_NOFOLLOW);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return null;
    throw error;
  }
}

/** Renames the folder first, so that the next export starts a new one and never shares a half-removed one. */
function removeWorkDir(root: string): void {
  remove(join(root, workName, "files"));
  const finished = join(root, `${prefix}${randomUUID()}`);
  renameSync(join(root, workName), finished);
  remove(join(finished, "lock"));
  remove(finished);
}

function remove(path: string): void {
  rmSync(path, { recursive: true, force: true });
}
