import { once } from "node:events";
import { readFileSync } from "node:fs";
import { Worker } from "node:worker_threads";
import { Refusal } from "../../contract/failure.js";
import { packagePath } from "../installation.js";
import { Turns } from "../play/turns.js";
import type { Analyst, Job, JobName, JobResult } from "./jobs.js";

export interface WorkerRequest {
  storeFile: string;
  job: Job;
}

export type WorkerReply = { result: unknown } | { error: string };

/** Gives each job a thread of its own, so that an idle engine holds none of a job's memory. */
export function workerAnalyst(storeFile: string): Analyst {
  const file = packagePath("dist/analyst.cjs");
  // Read now, so that an upgrade cannot change it under the engine.
  const source = `((require) => {${readFileSync(file, "utf8")}\n})(require("node:module").createRequire(${JSON.stringify(file)}))`;
  // Exports have their own queue, so that a console's standings never hold up a seal.
  const turns = { exports: new Turns(), figures: new Turns() };

  return <Name extends JobName>(job: Job<Name>): Promise<JobResult<Name>> =>
    turns[job.name === "exportSite" ? "exports" : "figures"].take(async () => {
      const workerData: WorkerRequest = { storeFile, job };
      const [reply] = (await once(new Worker(source, { eval: true, workerData }), "message")) as [WorkerReply];
      if ("error" in reply) throw new Refusal(reply.error);
      return reply.result as JobResult<Name>;
    });
}
