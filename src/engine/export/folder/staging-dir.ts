// An export prepares its files in a folder of its own, which is also its claim to be the only writer.
import { mkdirSync, readdirSync, readFileSync, readlinkSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { Refusal } from "../../../contract/failure.js";
import { minuteMs } from "../../../contract/units.js";

const stagingName = /^\.pitboss-export-(\d+)-\d+$/;
const longestWaitMs = 5 * minuteMs;

/** Waits for other exports to the same folder, and clears up after those that died. */
export function withStagingDir<Result>(root: string, work: (stagingDir: string) => Result): Result {
  const name = threadOf(basename(readlinkSync("/proc/thread-self"))).claim;
  const dir = join(root, name);
  const giveUpAtMs = performance.now() + longestWaitMs;
  while (performance.now() < giveUpAtMs) {
    try {
      // Each claims before it looks, so of two rivals at least one sees the other.
      mkdirSync(dir, { recursive: true });
      if (!hasLiveRival(root, name)) {
        // A deploy that runs meanwhile must not commit these files.
        writeFileSync(join(dir, ".gitignore"), "*\n");
        return work(dir);
      }
    } finally {
      rmSync(dir, { recursive: true, force: true });
    }
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20 + Math.random() * 80);
  }
  throw new Refusal(`Another export is still writing to ${root}. Try again once it has ended.`);
}

function hasLiveRival(root: string, ownName: string): boolean {
  for (const name of readdirSync(root)) {
    const threadId = stagingName.exec(name)?.[1];
    if (threadId === undefined || name === ownName) continue;
    if (isAlive(threadId, name)) return true;
    rmSync(join(root, name), { recursive: true, force: true });
  }
  return false;
}

function isAlive(threadId: string, claim: string): boolean {
  try {
    const thread = threadOf(threadId);
    return thread.claim === claim && !thread.ended;
  } catch {
    return false;
  }
}

/** A thread's id is used again, but never with the same start time. */
function threadOf(threadId: string): { claim: string; ended: boolean } {
  const stat = readFileSync(`/proc/${threadId}/stat`, "utf8");
  const fieldsAfterName = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  return { claim: `.pitboss-export-${threadId}-${fieldsAfterName[19]}`, ended: fieldsAfterName[0] === "Z" };
}
