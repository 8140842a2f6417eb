import type { Warning } from "../../../contract/notices.js";
import type { Headroom, Room } from "../../../contract/room.js";
import { pagesLimitBytes } from "../../../contract/room.js";
import { formatBytes, formatCount, listWords } from "../../../text/format.js";
import { sizeWords } from "../../../text/room.js";

const warnFromDays = 42;
const criticalFromDays = 7;
/** A warning that has been sent stands until there is this much more room, so that it is not sent at every wobble. */
const slack = 1.2;

export function roomWarnings({ disks, githubPages, site }: Room, sentKeys: string[]): Warning[] {
  function whenShort(subject: string, { daysLeft }: Headroom, title: string, detail: string): Warning[] {
    const isUnder = (days: number, ...keys: string[]): boolean =>
      daysLeft !== null && daysLeft < days * (keys.some((key) => sentKeys.includes(key)) ? slack : 1);
    const [key, criticalKey] = [`room:${subject}`, `room:${subject}:critical`];
    if (isUnder(criticalFromDays, criticalKey)) return [{ key: criticalKey, severity: "critical", title, detail }];
    return isUnder(warnFromDays, key, criticalKey) ? [{ key, severity: "warning", title, detail }] : [];
  }

  const forDisks = disks.flatMap((disk) => {
    const { dir, holds, freeBytes, bytesPerDay, daysLeft } = disk;
    const state = daysLeft ? `will be full in about ${formatCount(daysLeft, "day")}` : "is all but full";
    const growth = bytesPerDay ? `, and play takes ${formatBytes(bytesPerDay)} a day` : "";
    const detail = `${dir} has ${formatBytes(freeBytes)} free${growth}. Free some space, or enlarge the disk.`;
    return whenShort(holds[0] ?? "", disk, `The disk of the ${listWords(holds)} ${state}`, detail);
  });
  if (!githubPages || !site) return forDisks;
  const { daysLeft } = githubPages;
  const title = daysLeft
    ? `The site will pass GitHub Pages' limit in about ${formatCount(daysLeft, "day")}`
    : "The site has reached GitHub Pages' limit";
  const detail = `It is ${sizeWords(site)}, and the limit is ${formatBytes(pagesLimitBytes)}. Set or lower [publish].transcript_days, or move it to a host with more room, such as nginx.`;
  return [...forDisks, ...whenShort("github-pages", githubPages, title, detail)];
}
