import { readFileSync } from "node:fs";
import { execa } from "execa";
import { Refusal } from "../../contract/failure.js";
import { requireFilesToSpawn } from "../../sandbox/open-files.js";
import { packagePath } from "../core/installation.js";
import { SerialQueue } from "../core/serial-queue.js";
import type { Job, JobName, JobResult, JobRunner } from "./jobs.js";

export interface WorkerRequest {
  storeFile: string;
  job: Job;
}

export type WorkerReply = { result: unknown } | { error: string };

export interface HostRequest {
  workerSource: string;
  workerData: WorkerRequest;
}

/**
 * Gives each job a process of its own. In a thread of the engine, a job's memory would slow every spawn and garbage
 * collection there, and could get the engine killed.
 */
export function processJobRunner(storeFile: string): JobRunner {
  // Read now, so that an upgrade cannot change them under the engine.
  const hostSource = readFileSync(packagePath("dist/job-host.cjs"), "utf8");
  const file = packagePath("dist/job-worker.cjs");
  const workerSource = `((require) => {${readFileSync(file, "utf8")}\n})(require("node:module").createRequire(${JSON.stringify(file)}))`;
  // Exports have their own queue, so that a console's standings never hold up a seal.
  const queue = { exports: new SerialQueue(), figures: new SerialQueue() };

  return <Name extends JobName>(job: Job<Name>): Promise<JobResult<Name>> =>
    queue[job.name === "exportSite" ? "exports" : "figures"].take(async () => {
      const reply = await askHost(hostSource, { workerSource, workerData: { storeFile, job } });
      if ("error" in reply) throw new Refusal(reply.error);
      return reply.result as JobResult<Name>;
    });
}

async function askHost(hostSource: string, request: HostRequest): Promise<WorkerReply> {
  requireFilesToSpawn();
  const { ipcOutput, signal, exitCode, code } = await execa(process.execPath, ["-", "pitboss-job"], {
    input: hostSource,
    ipcInput: request,
    cwd: "/",
    // Ctrl-C in the engine's terminal must not cut an export short.
    detached: true,
    reject: false,
  });
  const error = `The process for statistics and exports ended early (${signal ?? exitCode ?? code}). Check that the machine has memory to spare.`;
  return (ipcOutput[0] as WorkerReply | undefined) ?? { error };
}
