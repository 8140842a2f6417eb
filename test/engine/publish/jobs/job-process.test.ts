import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { standardRules } from "../../../../src/contract/rules.js";
import { systemClock } from "../../../../src/engine/base/clock.js";
import { homeAt } from "../../../../src/engine/base/home.js";
import { Lifecycle } from "../../../../src/engine/base/lifecycle.js";
import { defaultSettings } from "../../../../src/engine/config/load-settings.js";
import { exportTo } from "../../../../src/engine/host/operations/reports.js";
import { readShippedPrompts } from "../../../../src/engine/host/start/shipped-prompts.js";
import { processJobRunner } from "../../../../src/engine/publish/jobs/job-process.js";
import { createContext } from "../../../../src/engine/store/commit.js";
import { connectToWrite } from "../../../../src/engine/store/connect.js";
import { lockFile } from "../../../../src/engine/store/lock.js";
import { storeOn } from "../../../../src/engine/store/store.js";
import { eventually, processesWith, until } from "../../../support/processes.js";
import { scratchDir } from "../../../support/scratch.js";
import { silentLog } from "../../../support/silent-log.js";

/** An export in a real process, which waits until `unlock` because this process holds the folder's lock. */
function heldExport(limitMs) {
  const home = homeAt(scratchDir());
  const store = storeOn(connectToWrite(home.storeFile, home.backupsDir));
  const lifecycle = new Lifecycle(() => {});
  onTestFinished(() => lifecycle.close());
  const context = { ...createContext({ store, clock: systemClock, log: silentLog }, () => {}), lifecycle };
  const runJob = processJobRunner(home.storeFile, lifecycle.closed, limitMs);

  const siteDir = scratchDir();
  mkdirSync(join(siteDir, ".pitboss-export-work"));
  const unlock = lockFile(join(siteDir, ".pitboss-export-work/lock"));
  onTestFinished(unlock);
  const reader = { ...context, setup: defaultSettings({}), shippedPrompts: readShippedPrompts() };
  return {
    store,
    lifecycle,
    siteDir,
    unlock,
    exporting: exportTo(reader, { runJob, cacheDir: null }, { dir: siteDir }),
  };
}

function ownJobPids() {
  const children = readFileSync(`/proc/self/task/${process.pid}/children`, "utf8").split(" ").map(Number);
  return processesWith("pitboss-job")
    .map(({ pid }) => pid)
    .filter((pid) => children.includes(pid));
}

test("a job that is held up for less than its limit finishes", async () => {
  const { siteDir, unlock, exporting } = heldExport(60_000);
  await until(() => ownJobPids()[0]);
  unlock();
  await exporting;
  expect(existsSync(join(siteDir, "data/leaderboard.json"))).toBe(true);
});

test("an export that waited for the folder writes the record as it stands then", async () => {
  const { store, siteDir, unlock, exporting } = heldExport(60_000);
  // The job makes this file just before it waits.
  await until(() => existsSync(join(siteDir, ".pitboss-export-work/.gitignore")));
  store.transaction(() => {
    const rules = { ...standardRules, stake: 7 };
    store.ruleBooks.add({ rules, prompts: readShippedPrompts(), seasons: [] }, Date.now());
  });
  unlock();
  await exporting;
  const read = (name) => JSON.parse(readFileSync(join(siteDir, "data", name), "utf8"));
  expect(read("ledger.json").head).toMatchObject({ seq: 1, sha256: store.ledger.head()?.sha256 });
  expect(read("methodology.json").rules.stake).toBe(7);
});

test("a job that never ends is killed at its limit", async () => {
  const { exporting } = heldExport(500);
  await expect(exporting).rejects.toThrow(/did not finish in 0.5 s/);
  await eventually(() => expect(ownJobPids()).toEqual([]));
});

test("closing the engine kills a suspended job at once, with no incident", async () => {
  const { store, lifecycle, exporting } = heldExport(600_000);
  process.kill(await until(() => ownJobPids()[0]), "SIGSTOP");
  lifecycle.close();
  await expect(exporting).rejects.toThrow(/engine stopped/);
  await eventually(() => expect(ownJobPids()).toEqual([]));
  expect(store.incidents.all()).toEqual([]);
});
