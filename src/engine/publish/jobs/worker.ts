// The process of one job. It sends one reply, and is then killed.

import { readdirSync, writeFileSync } from "node:fs";
import { constants, getPriority, setPriority } from "node:os";
import { messageOf } from "../../../contract/failure.js";
import { connectToRead } from "../../store/connect.js";
import type { Store } from "../../store/store.js";
import { storeOn } from "../../store/store.js";
import type { Job } from "./jobs.js";
import { runJob } from "./jobs.js";

export interface JobRequest {
  storeFile: string;
  job: Job;
}

export type JobReply = { result: unknown } | { error: string };

function work({ storeFile, job }: JobRequest): JobReply {
  let store: Store | undefined;
  try {
    store = storeOn(connectToRead(storeFile));
    return { result: runJob(store, job) };
  } catch (error) {
    return { error: messageOf(error) };
  } finally {
    // An engine that closes while a reader is open cannot move its write-ahead log into the store.
    store?.close();
  }
}

/** The engine gets the CPU first, and a job weighs no more than one agent. A priority that is lower already is kept, since only root may raise it. */
function yieldCpu(): void {
  const priority = Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL);
  try {
    // On Linux a priority belongs to one thread, and the garbage collector's are running already.
    for (const thread of readdirSync("/proc/self/task")) setPriority(Number(thread), priority);
    // Where the kernel shares the CPU between sessions, a thread's priority counts only inside its own.
    writeFileSync("/proc/self/autogroup", String(priority));
  } catch {
    // The kernel has no such groups, or limits how often they change.
  }
}

yieldCpu();
process.once("message", (request: JobRequest) => process.send?.(work(request)));
