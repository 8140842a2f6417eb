import { readFileSync } from "node:fs";
import { execa } from "execa";
import { Refusal } from "../../../contract/failure.js";
import { minuteMs, secondMs } from "../../../contract/units.js";
import { requireFilesToSpawn } from "../../../sandbox/open-files.js";
import { turnToSpawn } from "../../../sandbox/spawn-turn.js";
import { packagePath } from "../../base/installation.js";
import { SerialQueue } from "../../base/serial-queue.js";
import type { Job, JobName, JobResult, JobRunner } from "./jobs.js";
import type { HostMessage, HostRequest, WorkerReply } from "./messages.js";

export interface JobLimits {
  heartbeatMs: number;
  /** A process that sends no heartbeat for this long is suspended or frozen. */
  silenceMs: number;
  /** For a job that is stuck although its process is alive. Ten years of play export in minutes. */
  totalMs: number;
}

const standardLimits: JobLimits = { heartbeatMs: secondMs, silenceMs: 20 * secondMs, totalMs: 30 * minuteMs };

export interface JobSupervisor {
  /** Aborting it kills every job's process. */
  closed: AbortSignal;
  /** A process went past a limit, and was killed. */
  onStalled(evidence: string): void;
  onAnswered(): void;
}

type Outcome = { reply: WorkerReply } | { stalled: string } | { failed: string };

const engineClosed = "The engine stopped before this was done. Run the command again.";

/**
 * Gives each job a process of its own. In a thread of the engine, a job's memory would slow every spawn and garbage
 * collection there, and could get the engine killed. A job whose process stalls is tried once more, in a new one.
 */
export function processJobRunner(
  storeFile: string,
  supervisor: JobSupervisor,
  limits: JobLimits = standardLimits,
): JobRunner {
  // Both programs are read now, so that an upgrade cannot change them under the engine.
  const hostSource = readFileSync(packagePath("dist/job-host.cjs"), "utf8");
  const file = packagePath("dist/job-worker.cjs");
  const workerSource = `((require) => {${readFileSync(file, "utf8")}\n})(require("node:module").createRequire(${JSON.stringify(file)}))`;
  // Exports have their own queue, so that a console's standings never hold up a seal.
  const queue = { exports: new SerialQueue(), figures: new SerialQueue() };

  async function attempt(job: Job): Promise<Outcome> {
    const request = { workerSource, workerData: { storeFile, job }, heartbeatMs: limits.heartbeatMs };
    await turnToSpawn();
    const outcome = await askHost(hostSource, request, limits, supervisor.closed);
    if ("stalled" in outcome) supervisor.onStalled(outcome.stalled);
    if ("reply" in outcome) supervisor.onAnswered();
    return outcome;
  }

  return <Name extends JobName>(job: Job<Name>): Promise<JobResult<Name>> =>
    queue[job.name === "exportSite" ? "exports" : "figures"].take(async () => {
      const first = await attempt(job);
      const outcome = "stalled" in first ? await attempt(job) : first;
      if ("stalled" in outcome) throw new Refusal(`${outcome.stalled} Check the machine's load, memory and disks.`);
      if ("failed" in outcome) throw new Refusal(outcome.failed);
      if ("error" in outcome.reply) throw new Refusal(outcome.reply.error);
      return outcome.reply.result as JobResult<Name>;
    });
}

/** Kills the process as soon as there is an outcome, and does not wait for its exit, which a hung disk can hold up. */
function askHost(hostSource: string, request: HostRequest, limits: JobLimits, closed: AbortSignal): Promise<Outcome> {
  if (closed.aborted) return Promise.resolve({ failed: engineClosed });
  requireFilesToSpawn();
  const host = execa(process.execPath, ["-", "pitboss-job"], {
    input: hostSource,
    ipcInput: request,
    buffer: false,
    stdout: "ignore",
    stderr: "ignore",
    cwd: "/",
    // Ctrl-C in the engine's terminal must not cut an export short.
    detached: true,
    reject: false,
  });
  const subject = "The process for statistics and exports";

  return new Promise((resolve) => {
    const end = (outcome: Outcome): void => {
      clearInterval(ticker);
      closed.removeEventListener("abort", onClosed);
      host.kill("SIGKILL");
      resolve(outcome);
    };
    const onClosed = (): void => end({ failed: engineClosed });
    // Time is counted in ticks, so that time in which the engine itself was suspended is not held against the job.
    let [silentMs, totalMs] = [0, 0];
    const ticker = setInterval(() => {
      silentMs += limits.heartbeatMs;
      totalMs += limits.heartbeatMs;
      if (silentMs > limits.silenceMs)
        end({ stalled: `${subject} was silent for ${limits.silenceMs / secondMs} s, and was killed.` });
      else if (totalMs > limits.totalMs)
        end({ stalled: `${subject} did not finish in ${limits.totalMs / secondMs} s, and was killed.` });
    }, limits.heartbeatMs);
    closed.addEventListener("abort", onClosed);
    host.on("message", (message: HostMessage) => {
      silentMs = 0;
      if (message !== "heartbeat") end({ reply: message });
    });
    void host.then(({ signal, exitCode, code }) =>
      end({
        failed: `${subject} ended early (${signal ?? exitCode ?? code}). Check that the machine has memory to spare.`,
      }),
    );
  });
}
