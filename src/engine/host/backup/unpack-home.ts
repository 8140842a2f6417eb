import { mkdirSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { Refusal } from "../../../contract/failure.js";
import { formatBytes } from "../../../text/format.js";
import { diskOf } from "../../base/disk.js";
import { type Home, homeAt } from "../../base/home.js";
import { noteBackup } from "../../base/last-backup.js";
import type { Adoption } from "../../store/backup.js";
import { adoptStore } from "../../store/backup.js";
import { requireOwner } from "../../store/lock.js";
import { StoreError } from "../../store/store-error.js";
import { belongsInBackup } from "./contents.js";
import { tar } from "./tar.js";
import { throwIfInterrupted, withWorkDir, workDirPrefixes } from "./work-dir.js";

/** A line of `tar -tv` for a plain file or a folder: mode, owner, size, day, time and name. */
const plainMember = /^[-d][-rwxsStT]{9} \d+\/\d+ +(\d+) \S+ \S+ (\.\/.*)$/;

/** Fills an empty home from a backup. The archive is not trusted, and if it is refused, the home stays as it was. */
export async function unpackHome(archive: string, home: Home, adoption: Adoption, signal: AbortSignal): Promise<void> {
  requireOwner(home);
  const notABackup = `${archive} is not a whole Pitboss backup`;
  const bytes = checkMembers(await tar(["-tvzf", archive, "--numeric-owner"], notABackup, signal), home, notABackup);

  const failure = `${archive} could not be restored into ${home.dir}`;
  const created = mkdirSync(home.dir, { recursive: true, mode: 0o700 });
  try {
    const { freeBytes } = diskOf(home.dir);
    if (bytes > freeBytes) {
      throw new Refusal(
        `${failure}: it needs ${formatBytes(bytes)}, and that disk has ${formatBytes(freeBytes)} free.`,
      );
    }
    await withWorkDir(home.dir, workDirPrefixes.restore, async (workDir) => {
      const staged = homeAt(join(workDir, "home"));
      mkdirSync(staged.dir);
      await tar(["-xzf", archive, "--no-same-owner", "--no-same-permissions", "-C", staged.dir], failure, signal);
      // tar has kept the time at which the store was copied.
      const takenAtMs = statSync(staged.storeFile).mtimeMs;
      try {
        adoptStore(staged.storeFile, adoption);
      } catch (error) {
        if (!(error instanceof StoreError)) throw error;
        throw new Refusal(`${failure}. ${error.message.replace(`The store ${staged.storeFile}`, "Its store")}`);
      }
      noteBackup(staged, { file: archive, atMs: takenAtMs });
      await throwIfInterrupted(signal);
      // The store goes last, so that a restore cut short is not mistaken for a home.
      const names = readdirSync(staged.dir).filter((name) => name !== basename(home.storeFile));
      for (const name of names) renameSync(join(staged.dir, name), join(home.dir, name));
      renameSync(staged.storeFile, home.storeFile);
    });
  } catch (error) {
    if (created) rmSync(home.dir, { recursive: true });
    throw error;
  }
}

/** Refuses an archive with any member that `backup` would not have written. Returns the unpacked size in bytes. */
function checkMembers(listing: string, home: Home, notABackup: string): number {
  const members = listing.split("\n").map((line) => {
    const [, size, name] = plainMember.exec(line) ?? [];
    if (!name || name.split("/").includes("..") || !belongsInBackup(home, resolve(home.dir, name))) {
      throw new Refusal(`${notABackup} (it holds ${line.split(/ +/).slice(5).join(" ").slice(0, 200) || "nothing"}).`);
    }
    return { path: resolve(home.dir, name), size: Number(size) };
  });
  if (!members.some(({ path, size }) => path === home.storeFile && size > 0))
    throw new Refusal(`${notABackup} (it has no store).`);
  return members.reduce((total, { size }) => total + size, 0);
}
