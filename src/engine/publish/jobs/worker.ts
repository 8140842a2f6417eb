import { parentPort, workerData } from "node:worker_threads";
import { messageOf } from "../../../contract/failure.js";
import { connectToRead } from "../../store/connect.js";
import { storeOn } from "../../store/store.js";
import { runJob } from "./jobs.js";
import type { WorkerReply, WorkerRequest } from "./messages.js";

function work({ storeFile, job }: WorkerRequest): WorkerReply {
  const store = storeOn(connectToRead(storeFile));
  try {
    return { result: runJob(store, job) };
  } catch (error) {
    return { error: messageOf(error) };
  } finally {
    store.close();
  }
}

parentPort?.postMessage(work(workerData));
