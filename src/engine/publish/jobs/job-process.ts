import { readFileSync } from "node:fs";
import { execa } from "execa";
import { Refusal } from "../../../contract/failure.js";
import { minuteMs, secondMs } from "../../../contract/units.js";
import { requireFilesToSpawn } from "../../../sandbox/open-files.js";
import { turnToSpawn } from "../../../sandbox/spawn-turn.js";
import { withTimeLimit } from "../../../sandbox/time-limit.js";
import { packagePath } from "../../base/installation.js";
import { SerialQueue } from "../../base/serial-queue.js";
import type { Job, JobName, JobResult, JobRunner } from "./jobs.js";
import type { JobReply, JobRequest } from "./worker.js";

/** Ten years of play export in minutes, so a job that takes this long is stuck. */
const standardLimitMs = 30 * minuteMs;

/**
 * Gives each job a process of its own, which `closed` kills. In a thread of the engine, a job's memory would slow every
 * spawn and garbage collection there, and could get the engine killed.
 */
export function processJobRunner(storeFile: string, closed: AbortSignal, limitMs: number = standardLimitMs): JobRunner {
  // The program is read now, so that an upgrade cannot change it under the engine.
  const file = packagePath("dist/job-worker.cjs");
  const name = JSON.stringify(file);
  const source = `((require, __filename) => {${readFileSync(file, "utf8")}\n})(require("node:module").createRequire(${name}), ${name})`;
  // Exports have their own queue, so that a console's standings never hold up a seal. Nor does indexing hold up either.
  const [figures, index] = [new SerialQueue(), new SerialQueue()];
  const queues: Partial<Record<JobName, SerialQueue>> = {
    exportSite: new SerialQueue(),
    search: index,
    sources: index,
  };

  return <Name extends JobName>(job: Job<Name>): Promise<JobResult<Name>> =>
    (queues[job.name] ?? figures).take(async () => {
      await turnToSpawn();
      const reply = await withTimeLimit(limitMs, closed, (signal) => askProcess(source, { storeFile, job }, signal));
      if (reply && "result" in reply) return reply.result as JobResult<Name>;
      if (closed.aborted) throw new Refusal("The engine stopped before this was done. Run the command again.");
      const stuck = `did not finish in ${limitMs / secondMs} s, and was killed. Check the machine's load, memory and disks.`;
      throw new Refusal(reply?.error ?? `${subject} ${stuck}`);
    });
}

const subject = "The process for statistics and exports";

/** Null if the signal aborts. It does not wait for the process's exit, which a hung disk can hold up. */
async function askProcess(source: string, request: JobRequest, signal: AbortSignal): Promise<JobReply | null> {
  if (signal.aborted) return null;
  requireFilesToSpawn();
  const child = execa("setpriv", ["--pdeathsig", "KILL", process.execPath, "-", "pitboss-job"], {
    input: source,
    ipcInput: request,
    buffer: false,
    stdout: "ignore",
    stderr: "ignore",
    cwd: "/",
    // Ctrl-C in the engine's terminal must not cut an export short.
    detached: true,
    reject: false,
  });
  return new Promise<JobReply | null>((resolve) => {
    signal.addEventListener("abort", () => resolve(null));
    child.once("message", resolve);
    void child.then((ended) => {
      const how = ended.signal ?? ended.exitCode ?? ended.originalMessage;
      resolve({ error: `${subject} ended early (${how}). Check that the machine has memory to spare.` });
    });
  }).finally(() => child.kill("SIGKILL"));
}
