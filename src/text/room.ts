import type { Headroom, LastBackup, Room, Size } from "../contract/room.js";
import { formatBytes, formatCount, formatDuration, listWords } from "./format.js";
import { phrases } from "./phrases.js";

/** `212 MB, growing by 1.4 MB a day`. */
export function sizeWords({ bytes, bytesPerDay }: Size): string {
  return `${formatBytes(bytes)}${bytesPerDay === null ? "" : `, growing by ${formatBytes(bytesPerDay)} a day`}`;
}

/** `18.2 GB free for the store and site (over 10 years) · 640 MB under GitHub Pages' limit (130 days)`. */
export function headroomWords({ disks, githubPages }: Room): string {
  const words = ({ freeBytes, daysLeft }: Headroom, what: string): string =>
    `${formatBytes(freeBytes)} ${what}${daysLeft === null ? "" : ` (${daysLeft > 3650 ? "over 10 years" : formatCount(daysLeft, "day")})`}`;
  return phrases(
    ...disks.map((disk) => words(disk, `free for the ${listWords(disk.holds)}`)),
    githubPages && words(githubPages, "under GitHub Pages' limit"),
  );
}

export function lastBackupWords(backup: LastBackup | null): string {
  return backup ? phrases(`${formatDuration(backup.ageMs)} ago`, backup.file) : "none known";
}
