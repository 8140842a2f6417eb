// A program that exports to a folder, and while doing so either dawdles or is killed.
import { fullRecord, siteAt } from "./site.js";

const [dir, mode] = process.argv.slice(2);
const record = fullRecord();

function transcript(runId: number) {
  if (mode === "die") process.kill(process.pid, "SIGKILL");
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50);
  return record.transcript(runId);
}

console.log(JSON.stringify(siteAt(dir).export({ ...record, transcript })));
