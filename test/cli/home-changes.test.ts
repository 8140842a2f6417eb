import { appendFileSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { eventually } from "../support/processes.js";
import { replayHome } from "./replay-home.js";

test("a paused engine notices an edit of its configuration within seconds", async () => {
  const { home, run, json } = replayHome();
  await run("round", "1");
  await run("pause");
  await run("run", "--background");
  appendFileSync(home.configFile, "\nrules.stake = 200");
  await eventually(async () => expect((await json("status")).pendingAmendments).toEqual(["stake: 100 → 200"]));
  appendFileSync(home.configFile, "\nrules.bet_secs = 5");
  await eventually(async () => expect((await run("status")).stdout).toContain("bet_seconds"));
});

test("a home that has lost its store comes up paused, and says why", async () => {
  const { home, run, json } = replayHome();
  await run("round", "1");
  rmSync(home.storeFile);
  await run("run", "--background");
  expect(await json("status")).toMatchObject({ engine: "running", paused: true, runningRounds: [] });
  expect(await json("incidents")).toMatchObject([{ title: "The home had lost its store, so play is paused" }]);
});

test("doctor finds a publish command that is not there, and the home cannot be its own site", async () => {
  const { home, run, json } = replayHome({ toml: 'publish = { dir = "site", command = ["./deplyo.sh"] }' });
  expect((await json("doctor")).checks).toContainEqual(expect.objectContaining({ name: "publish", ok: false }));
  expect(await run("export", "--out", home.dir)).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("secrets"),
  });
});
