// What the engine, a job's process (the host) and the host's worker thread send each other.
import type { Job } from "./jobs.js";

export interface WorkerRequest {
  storeFile: string;
  job: Job;
}

export type WorkerReply = { result: unknown } | { error: string };

export interface HostRequest {
  workerSource: string;
  workerData: WorkerRequest;
  heartbeatMs: number;
}

export type HostMessage = WorkerReply | "heartbeat";
