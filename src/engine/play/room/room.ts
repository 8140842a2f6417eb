// The sizes, their growth and the room left. It reads no folder, so it takes no longer for a large site.

import { dirname } from "node:path";
import { type Disk, type Headroom, pagesLimitBytes, type Room } from "../../../contract/room.js";
import { dayMs } from "../../../contract/units.js";
import { groupBy, sumOf } from "../../../record/stats/aggregate.js";
import { diskOf } from "../../base/disk.js";
import type { Config } from "../../config/config.js";
import { lastPlayMs } from "../../store/home-reader.js";
import type { SiteSize, SizeReading } from "../../store/sizes.js";
import type { Store } from "../../store/store.js";

/** A disk with less is as good as full, since the store's write-ahead log alone takes half of this. */
export const workingBytes = 8_000_000;
export const recentDays = 7;
/** With fewer, one jump could be the median. */
const leastSteps = 3;

/** The site's size is the last reading's, unless the caller has just `measured` it. */
export function roomOf(
  store: Store,
  { dir: siteDir, transcriptDays }: Pick<Config["publish"], "dir" | "transcriptDays">,
  measured?: SiteSize | null,
): Room {
  const { sizes } = store;
  const readings = store.facts.get("sizes") ?? [];
  const now = { runs: sizes.runs(), storeBytes: sizes.bytes(), site: measured ?? null };
  const siteIn = ({ site }: Reading): SiteSize | null => (site?.dir === siteDir ? site : null);
  const site = measured ?? readings.map(siteIn).at(-1) ?? null;
  const lastMs = lastPlayMs({ store });
  const runsPerDay = sizes.mostRunsInADay(lastMs - recentDays * dayMs);
  const growthOf = (bytesOf: (reading: Reading) => number | undefined): number | null => {
    const perRun = bytesPerRunOf([...readings, now].flatMap((each) => ({ runs: each.runs, bytes: bytesOf(each) })));
    return perRun === null ? null : Math.round(perRun * runsPerDay);
  };

  const storeGrowth = growthOf(({ storeBytes }) => storeBytes);
  const siteGrowth = growthOf((reading) => siteIn(reading)?.bytes);
  const lastingGrowth = growthOf((reading) => {
    const own = siteIn(reading);
    return own ? own.bytes - own.transcriptBytes : undefined;
  });
  // Transcripts add to the site only until it holds `transcriptDays` of them.
  const fillingDays =
    transcriptDays === null || runsPerDay === 0
      ? Infinity
      : Math.max(0, transcriptDays - sizes.runsSince(lastMs - transcriptDays * dayMs) / runsPerDay);
  const growth = { fillingDays, whileFilling: siteGrowth, afterwards: lastingGrowth };
  const storeFile = sizes.file();
  return {
    store: { bytes: now.storeBytes, bytesPerDay: storeGrowth },
    site: site && { bytes: site.bytes, bytesPerDay: fillingDays > 0 ? siteGrowth : lastingGrowth },
    disks: disksOf([
      { name: "store", dir: storeFile && dirname(storeFile), growth: storeGrowth },
      { name: "site", dir: siteDir, growth: growthOf((reading) => siteIn(reading)?.diskBytes) },
    ]),
    githubPages: site?.isOnGitHub ? pagesHeadroomOf(site.bytes, growth) : null,
  };
}

type Reading = Omit<SizeReading, "date">;

/**
 * The median of the recent days, so that no migration, restore or `git gc` passes for a trend. Until there are enough of
 * them it is the mean of the whole record, which needs no earlier reading.
 */
function bytesPerRunOf(readings: { runs: number; bytes: number | undefined }[]): number | null {
  const known = readings.flatMap(({ runs, bytes }) => (bytes === undefined ? [] : { runs, bytes }));
  const steps = known.flatMap(({ runs, bytes }, index) => {
    const before = known[index - 1];
    return before && runs > before.runs ? (bytes - before.bytes) / (runs - before.runs) : [];
  });
  if (steps.length >= leastSteps) return Math.max(0, steps.sort((a, b) => a - b)[Math.floor(steps.length / 2)] ?? 0);
  const last = known.at(-1);
  return last?.runs ? last.bytes / last.runs : null;
}

function disksOf(parts: { name: Disk["holds"][number]; dir: string | null; growth: number | null }[]): Disk[] {
  const placed = parts.flatMap(({ dir, ...part }) => {
    try {
      return dir === null ? [] : { ...part, dir, ...diskOf(dir) };
    } catch {
      // A disk that has failed is reported by whatever writes to it.
      return [];
    }
  });
  return [...groupBy(placed, ({ device }) => String(device)).values()].flatMap((own) => {
    const [first] = own;
    const bytesPerDay = own.some(({ growth }) => growth !== null) ? sumOf(own, ({ growth }) => growth ?? 0) : null;
    const holds = own.map(({ name }) => name);
    return first
      ? { dir: first.dir, holds, bytesPerDay, ...headroomOf(first.freeBytes, workingBytes, bytesPerDay) }
      : [];
  });
}

/** In bytes a day. */
interface SiteGrowth {
  fillingDays: number;
  whileFilling: number | null;
  afterwards: number | null;
}

function pagesHeadroomOf(siteBytes: number, { fillingDays, whileFilling, afterwards }: SiteGrowth): Headroom {
  const freeBytes = Math.max(0, pagesLimitBytes - siteBytes);
  const leftWhenFilled = freeBytes - fillingDays * (whileFilling ?? 0);
  if (fillingDays === Infinity || leftWhenFilled <= 0) return headroomOf(freeBytes, 0, whileFilling);
  return { freeBytes, daysLeft: afterwards ? Math.floor(fillingDays + leftWhenFilled / afterwards) : null };
}

function headroomOf(freeBytes: number, keptBytes: number, bytesPerDay: number | null): Headroom {
  if (freeBytes <= keptBytes) return { freeBytes, daysLeft: 0 };
  return { freeBytes, daysLeft: bytesPerDay ? Math.floor((freeBytes - keptBytes) / bytesPerDay) : null };
}
