// The child process of one job. The job runs in a worker thread, so that the main thread stays free to send heartbeats
// and to exit when the engine dies.
import { readdirSync, writeFileSync } from "node:fs";
import { constants, getPriority, setPriority } from "node:os";
import { Worker } from "node:worker_threads";
import { messageOf } from "../../../contract/failure.js";
import type { HostMessage, HostRequest } from "./messages.js";

function send(message: HostMessage): void {
  process.send?.(message, (error: Error | null) => error && die());
}

/** `process.exit` would wait for a worker that is stuck in a system call. */
function die(): void {
  process.kill(process.pid, "SIGKILL");
}

/** The engine and the agents get the CPU first. A priority that is lower already is kept, since only root may raise it. */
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
if (!process.connected) die();
process.once("disconnect", die);
process.once("message", ({ workerSource, workerData, heartbeatMs }: HostRequest) => {
  setInterval(send, heartbeatMs, "heartbeat");
  new Worker(workerSource, { eval: true, workerData })
    .once("message", send)
    .once("error", (error) => send({ error: messageOf(error) }));
});
