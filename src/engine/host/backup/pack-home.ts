import { chmodSync, closeSync, copyFileSync, existsSync, fsyncSync, mkdirSync, openSync, renameSync } from "node:fs";
import { dirname, join } from "node:path";
import { messageOf, Refusal } from "../../../contract/failure.js";
import { paths } from "../../../record/export-paths.js";
import { sumOf } from "../../../record/stats/aggregate.js";
import { formatBytes } from "../../../text/format.js";
import { diskOf } from "../../base/disk.js";
import type { Home } from "../../base/home.js";
import { noteBackup } from "../../base/last-backup.js";
import { fileSizeOf, realPathOf } from "../../base/paths.js";
import { roomOf, workingBytes } from "../../play/room/room.js";
import { copyStore, withStoreAsItIs } from "../../store/backup.js";
import { checkStore } from "../../store/check-store.js";
import { refuseLostStore } from "../../store/lost-store.js";
import { StoreError } from "../../store/store-error.js";
import { note } from "../process/stderr.js";
import type { Contents } from "./contents.js";
import { contentsOf } from "./contents.js";
import { tar } from "./tar.js";
import {
  interruptibly,
  removeAbandonedWorkDirs,
  throwIfInterrupted,
  withWorkDir,
  workDirPrefixes,
} from "./work-dir.js";

/** A file takes whole blocks, on the disk and in the archive. */
const blockBytes = 4096;
/** A backup must leave the disk of the store, or of the site, room for this much play. */
const keptDays = 14;

export interface Packed extends Omit<Contents, "ownFiles" | "folders"> {
  files: number;
}

/** Writes the backup whole or not at all. It is safe while the engine runs. */
export async function packHome(home: Home, archive: string): Promise<Packed> {
  const dir = dirname(archive);
  refuseLostStore(home);
  if (!existsSync(home.storeFile))
    throw new Refusal(
      `${home.dir} has no store to back up. Run this as the home's owner, or name the home with --home.`,
    );
  if (existsSync(archive)) throw new Refusal(`${archive} exists, and a backup never overwrites. Choose a new name.`);
  if (!existsSync(dir)) throw new Refusal(`${dir} does not exist. Create it first.`);
  refuseSite(realPathOf(dir));
  removeAbandonedWorkDirs(dir, workDirPrefixes.backup);
  const { ownFiles, folders, ...contents } = await contentsOf(home);
  const files = [...ownFiles, ...contents.otherFiles];
  checkStore(home.storeFile);
  requireRoom(home, files, archive);

  const atMs = Date.now();
  await interruptibly("no backup was written", (signal) =>
    withWorkDir(dir, workDirPrefixes.backup, (workDir) =>
      pack(home, { files, folders }, archive, workDir, signal),
    ).catch((error: unknown) => {
      // SQLite blames the store that it reads for a fault of the file that it writes.
      const fault = error instanceof StoreError ? error.cause : error;
      if (fault instanceof Refusal) throw fault;
      throw new Refusal(
        `${archive} could not be written (${messageOf(fault)}). Check ${dir} and the room on its disk.`,
      );
    }),
  );
  try {
    noteBackup(home, { file: archive, atMs });
  } catch (error) {
    note(`The backup is whole, but \`status\` will not know of it: ${messageOf(error)}`);
  }
  return { files: files.length, ...contents };
}

/** A backup holds unpublished forecasts and the operator's files, and all that is in a site's folder gets published. */
function refuseSite(dir: string): void {
  if (existsSync(join(dir, paths.methodology)))
    throw new Refusal(`${dir} holds a site, which would publish the backup. Choose a folder outside it.`);
  if (dir !== dirname(dir)) refuseSite(dirname(dir));
}

/** The copies and the archive exist together, and at worst nothing compresses. */
function requireRoom(home: Home, files: string[], archive: string): void {
  const { store, disks } = withStoreAsItIs(home.storeFile, (own) =>
    roomOf(own, { dir: own.facts.get("sizes")?.at(-1)?.site?.dir ?? null, transcriptDays: null }),
  );
  const bytesOf = (path: string): number => (path === home.storeFile ? store.bytes : (fileSizeOf(path) ?? 0));
  const packingBytes = 2 * sumOf(files, (name) => bytesOf(join(home.dir, name)) + blockBytes);
  const { device, freeBytes } = diskOf(dirname(archive));
  const shared = disks.find(({ dir }) => diskOf(dir).device === device);
  const keptBytes = shared ? workingBytes + keptDays * (shared.bytesPerDay ?? 0) : 0;
  if (packingBytes + keptBytes <= freeBytes) return;
  const kept = shared ? `, and must leave ${formatBytes(keptBytes)} for ${keptDays} days of play` : "";
  throw new Refusal(
    `There is no room for ${archive}: its disk has ${formatBytes(freeBytes)} free. A backup needs up to ${formatBytes(packingBytes)} while it is written${kept}. Free some space, or choose another disk.`,
  );
}

async function pack(
  home: Home,
  { files, folders }: Record<"files" | "folders", string[]>,
  archive: string,
  workDir: string,
  signal: AbortSignal,
): Promise<void> {
  // The files are copied first, because tar fails on one that changes while it is read, as the log does.
  const copyDir = join(workDir, "home");
  for (const name of ["", ...folders]) mkdirSync(join(copyDir, name), { recursive: true });
  for (const name of files) {
    const [file, copy] = [join(home.dir, name), join(copyDir, name)];
    if (file === home.storeFile) copyStore(file, copy);
    else if (existsSync(file)) copyFileSync(file, copy);
    await throwIfInterrupted(signal);
  }
  const packed = join(workDir, "backup.tar.gz");
  await tar(["-czf", packed, "-C", copyDir, "."], `${archive} could not be written`, signal);
  chmodSync(packed, 0o600);
  flush(packed);
  renameSync(packed, archive);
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
