// A program that exports to a folder, and meanwhile either waits or is killed. In `count` mode it only takes the
// folder's lock a hundred times, adding one to a number in a file each time.
import { withStagingDir } from "../../../../src/engine/publish/export/folder/staging-dir.js";
import { fullRecord, siteAt } from "./site.js";

const [dir, mode] = process.argv.slice(2);
const site = siteAt(dir);
const record = fullRecord();
const sleep = (ms: number) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);

function transcript(runId: number) {
  if (mode === "die") process.kill(process.pid, "SIGKILL");
  sleep(50);
  return record.transcript(runId);
}

function increment() {
  const count = site.json("count");
  sleep(3);
  site.write("count", String(count + 1));
}

if (mode === "count") for (let turn = 0; turn < 100; turn += 1) withStagingDir(dir, increment);
else console.log(JSON.stringify(site.export({ ...record, transcript })));
