import { chmodSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import type { LastBackup } from "../../contract/room.js";
import type { Home } from "./home.js";

export function noteBackup({ lastBackupFile }: Home, backup: Omit<LastBackup, "ageMs">): void {
  // The last note may be root's, which the home's owner can remove but not write.
  rmSync(lastBackupFile, { force: true });
  writeFileSync(lastBackupFile, `${JSON.stringify(backup)}\n`, { flag: "wx" });
  chmodSync(lastBackupFile, 0o644);
}

/** The age goes by the system's clock, also in a rehearsal. */
export function lastBackupOf({ lastBackupFile }: Home): LastBackup | null {
  try {
    const { file, atMs } = JSON.parse(readFileSync(lastBackupFile, "utf8"));
    if (typeof file !== "string" || !Number.isFinite(atMs)) return null;
    return { file, atMs, ageMs: Math.max(0, Date.now() - atMs) };
  } catch {
    return null;
  }
}
