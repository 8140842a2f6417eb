import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { getPriority } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { lockFile } from "../../src/engine/store/lock.js";
import { pitboss } from "../support/pitboss.js";
import { eventually } from "../support/processes.js";
import { scratchDir } from "../support/scratch.js";
import { replayHome } from "./replay-home.js";

/** An engine with an export under way, which waits because this process holds the folder's lock. */
async function heldExport() {
  const { home, run, json } = replayHome();
  await run("pause");
  const engine = pitboss(["run", "--home", home.dir]);
  onTestFinished(() => void engine.kill());
  await eventually(async () => expect((await json("status")).engine).toBe("running"));

  const siteDir = scratchDir();
  mkdirSync(join(siteDir, ".pitboss-export-work"));
  onTestFinished(lockFile(join(siteDir, ".pitboss-export-work/lock")));
  const exporting = run("export", "--out", siteDir);
  const jobPid = await eventually(() => {
    const children = readFileSync(`/proc/${engine.pid}/task/${engine.pid}/children`, "utf8").trim().split(" ");
    const pid = children.find((child) => commandLineOf(Number(child)).includes("pitboss-job"));
    expect(pid).toBeDefined();
    return Number(pid);
  });
  return { engine, jobPid, exporting, json };
}

/** Empty once it has ended. */
function commandLineOf(pid: number) {
  return existsSync(`/proc/${pid}`) ? readFileSync(`/proc/${pid}/cmdline`, "utf8") : "";
}

test("an export whose process is killed says so, and the engine exports again", async () => {
  const { jobPid, exporting, json } = await heldExport();
  process.kill(jobPid, "SIGKILL");
  expect(await exporting).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("ended early (SIGKILL)") });
  expect((await json("export", "--out", scratchDir())).written).toBeGreaterThan(0);
});

test("an export runs at a low priority, and does not outlive a killed engine", async () => {
  const { engine, jobPid, exporting } = await heldExport();
  await eventually(() => expect(getPriority(jobPid)).toBeGreaterThanOrEqual(10));
  engine.kill("SIGKILL");
  await eventually(() => expect(commandLineOf(jobPid)).toBe(""));
  await exporting;
});

test("SIGTERM ends an engine whose export is suspended, and the export's process too", async () => {
  const { engine, jobPid, exporting } = await heldExport();
  process.kill(jobPid, "SIGSTOP");
  engine.kill("SIGTERM");
  expect((await engine).exitCode).toBe(0);
  await eventually(() => expect(commandLineOf(jobPid)).toBe(""));
  expect((await exporting).exitCode).toBe(1);
});
