import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, statfsSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { Refusal } from "../../../contract/failure.js";
import { type Home, homeAt } from "../../base/home.js";
import { adoptStore, type CatchUp } from "../../store/backup.js";
import { requireOwner } from "../../store/lock.js";
import { belongsInBackup } from "./contents.js";
import { tar } from "./tar.js";

/** A line of `tar -tv` for a plain file or a folder: mode, owner, size, day, time and name. */
const plainMember = /^[-d][-rwxsStT]{9} \d+\/\d+ +(\d+) \S+ \S+ (\.\/.*)$/;

/** Fills an empty home from a backup. The archive is not trusted, and if it is refused, the home stays as it was. */
export async function unpackHome(archive: string, home: Home, catchUp?: CatchUp): Promise<void> {
  if (!statSync(archive, { throwIfNoEntry: false })?.isFile())
    throw new Refusal(`${archive} is not a file. Check the path.`);
  if (existsSync(home.dir) && readdirSync(home.dir).some((name) => name !== basename(home.secretsFile))) {
    throw new Refusal(`${home.dir} is not empty. Restore into a new folder with --home.`);
  }
  requireOwner(home);
  const notABackup = `${archive} is not a whole Pitboss backup`;
  const bytes = checkMembers(await tar(["-tvzf", archive, "--numeric-owner"], notABackup), home, notABackup);

  const created = mkdirSync(home.dir, { recursive: true, mode: 0o700 });
  const staged = homeAt(mkdtempSync(join(home.dir, ".restoring-")));
  try {
    const { bavail, bsize } = statfsSync(home.dir);
    if (bytes > bavail * bsize) throw new Refusal(`${archive} unpacks to ${bytes} bytes, more than the disk has free.`);
    await tar(
      ["-xzf", archive, "--no-same-owner", "--no-same-permissions", "-C", staged.dir],
      `${archive} could not be unpacked`,
    );
    adoptStore(staged.storeFile, catchUp);
    // The store goes last, so that a restore cut short is not mistaken for a home.
    const names = readdirSync(staged.dir).filter((name) => name !== basename(home.storeFile));
    for (const name of names) renameSync(join(staged.dir, name), join(home.dir, name));
    renameSync(staged.storeFile, home.storeFile);
  } catch (error) {
    if (created) rmSync(home.dir, { recursive: true });
    throw error;
  } finally {
    rmSync(staged.dir, { recursive: true, force: true });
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
