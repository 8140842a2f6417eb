import { appendFileSync, cpSync, mkdirSync, readdirSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { pitbossProgram } from "../support/pitboss.js";
import { eventually } from "../support/processes.js";
import { scratchDir } from "../support/scratch.js";
import { commandsOn, replayHome } from "./replay-home.js";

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

test("doctor finds a publish command that is not there, and an alert command likewise", async () => {
  const { json } = replayHome({
    toml: 'publish = { dir = "site", command = ["./deplyo.sh"] }\nalerts.command = ["./alret.sh"]',
  });
  const failed = (await json("doctor")).checks.filter(({ ok }) => !ok);
  expect(failed.map(({ name }) => name)).toEqual(["publish", "alerts"]);
});

test.each([
  ["read-only", 'mount -t tmpfs -o ro none "$SITE"', "EROFS"],
  ["full", 'mount -t tmpfs -o size=64k none "$SITE"; cat /dev/zero > "$SITE/filler"', "ENOSPC"],
  ["writable", "true", "can export"],
])("doctor writes in a %s site folder, and leaves nothing there", async (kind, mount, finding) => {
  const site = scratchDir();
  const { home } = replayHome({ toml: `publish.dir = "${site}"` });
  const doctor = [process.execPath, pitbossProgram, "doctor", "--json", "--home", home.dir];
  const { stdout } = await execa("unshare", ["-rm", "sh", "-c", `${mount}; exec "$@"`, "sh", ...doctor], {
    env: { SITE: site },
    reject: false,
  });
  expect(JSON.parse(stdout).checks.find(({ name }) => name === "publish")).toMatchObject({
    ok: kind === "writable",
    detail: expect.stringContaining(finding),
  });
  expect(readdirSync(site)).toEqual([]);
});

test("doctor fails on a configuration that the engine would refuse to start on", async () => {
  const { home, run, json } = replayHome();
  await run("round", "1");
  writeFileSync(home.configFile, 'venue.url = "http://127.0.0.1:9"\ncontestants.coin.cli = "baseline"');
  expect((await json("doctor")).checks.at(-1)).toMatchObject({
    ok: false,
    detail: expect.stringContaining("has played on replay"),
  });
});

test("neither export nor [publish].dir takes a folder that holds the home, by any path", async () => {
  const { home, run } = replayHome();
  const link = join(scratchDir(), "site");
  symlinkSync(dirname(home.dir), link);
  const refused = { exitCode: 1, stderr: expect.stringContaining("holds the Pitboss home") };
  for (const dir of [home.dir, dirname(home.dir), link, join(link, "home")])
    expect(await run("export", "--out", dir), dir).toMatchObject(refused);
  expect(await commandsOn(join(link, "home")).run("export", "--out", dirname(home.dir))).toMatchObject(refused);
  expect(readdirSync(dirname(home.dir))).toEqual(["home"]);
  expect((await run("export", "--out", join(link, "new/site"))).exitCode).toBe(0);

  appendFileSync(home.configFile, `publish.dir = "${link}"`);
  expect(await run("status")).toMatchObject(refused);
});

test("a home that has rehearsed works where it is moved to", async () => {
  const { home, run } = replayHome();
  await run("rehearse", "--headless", "--days", "1");
  const movedDir = join(scratchDir(), "moved");
  renameSync(home.dir, movedDir);
  const moved = commandsOn(movedDir);
  for (const command of [["markets"], ["pause"], ["resume"], ["rehearse", "--headless"]])
    expect((await moved.run(...command)).exitCode, command[0]).toBe(0);
});

test("a copy of a rehearsed home reads its own copy of a file that --markets named", async () => {
  const { home, run } = replayHome();
  const file = join(home.dir, "replays/week.jsonl");
  mkdirSync(dirname(file));
  renameSync(join(home.dir, "markets.jsonl"), file);
  await run("rehearse", "--headless", "--days", "1", "--markets", file);
  const copyDir = join(scratchDir(), "copy");
  cpSync(home.dir, copyDir, { recursive: true });
  writeFileSync(file, "not a replay file");
  expect(await commandsOn(copyDir).run("pause")).toMatchObject({ exitCode: 0, stderr: "" });
});
