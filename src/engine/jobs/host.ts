// The process that a job runs in. The job gets a thread, which leaves this one free to see the engine die.
import { constants, getPriority, setPriority } from "node:os";
import { Worker } from "node:worker_threads";
import { messageOf } from "../../contract/failure.js";
import type { HostRequest, WorkerReply } from "./job-process.js";

function answer(reply: WorkerReply): void {
  process.send?.(reply, () => process.exit());
}

// Play comes first. Only root may raise a priority that is lower already.
setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
if (!process.connected) process.exit();
process.once("disconnect", () => process.exit());
process.once("message", ({ workerSource, workerData }: HostRequest) => {
  new Worker(workerSource, { eval: true, workerData })
    .once("message", answer)
    .once("error", (error) => answer({ error: messageOf(error) }));
});
