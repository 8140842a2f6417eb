/** GitHub's limit on a site of Pages. */
export const pagesLimitBytes = 1_000_000_000;

export interface Size {
  bytes: number;
  /** In a full day of play. Null before the first play. */
  bytesPerDay: number | null;
}

/** What is left of a disk or a limit. */
export interface Headroom {
  freeBytes: number;
  /** How long that lasts, in days of play. Null if nothing is known to grow. */
  daysLeft: number | null;
}

export interface Disk extends Headroom {
  /** A folder of the benchmark that is on it. */
  dir: string;
  holds: ("store" | "site")[];
  /** The growth of what it holds, with the site's git history. */
  bytesPerDay: number | null;
}

export interface Room {
  store: Size;
  /** What is served, so without `.git`. Null with no `[publish].dir`, or until an engine has measured an export there. */
  site: Size | null;
  disks: Disk[];
  /** Null unless the site seems to be on GitHub. */
  githubPages: Headroom | null;
}

export interface LastBackup {
  file: string;
  atMs: number;
  ageMs: number;
}
