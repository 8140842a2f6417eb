import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { scratchDir } from "../support/scratch.js";
import { commandsOn, replayHome } from "./replay-home.js";

test("a backup taken under a running engine restores everything but the secrets, paused", async () => {
  const { home, run, json } = replayHome({ toml: "rules.rounds_per_day = 0" });
  writeFileSync(join(home.dir, "keys"), "MY_KEY=dummy-hunter2");
  writeFileSync(`${home.secretsFile}.bak`, "MY_KEY=dummy-hunter2");
  symlinkSync("keys", home.secretsFile);
  await run("run", "--background");
  await run("round", "1", "--kind", "summoned");

  const archive = join(scratchDir(), "backup:1.tar.gz");
  expect((await run("backup", archive)).exitCode).toBe(0);
  expect(statSync(archive).mode & 0o777).toBe(0o600);
  expect((await execa("tar", ["-xzOf", archive])).stdout.includes("hunter2")).toBe(false);
  expect(await run("backup", archive)).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("never overwrites"),
  });
  expect(await run("restore", archive)).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("not empty") });

  const copyDir = join(scratchDir(), "copy");
  const copy = commandsOn(copyDir);
  expect(await copy.run("restore", archive)).toMatchObject({ exitCode: 0, stderr: "" });
  expect(statSync(copyDir).mode & 0o777).toBe(0o700);
  expect(readFileSync(join(copyDir, "pitboss.toml"))).toEqual(readFileSync(home.configFile));
  expect(await copy.json("rounds")).toMatchObject([{ id: 1, entries: (await json("rounds", "1")).entries }]);
  expect([(await json("status")).paused, (await copy.json("status")).paused]).toEqual([false, true]);
});

const store = (dir) => writeFileSync(join(dir, "pitboss.db"), "not a database ".repeat(100));

test.each([
  ["no store", (dir) => writeFileSync(join(dir, "notes.txt"), ""), [], /has no store/],
  ["a damaged store", store, [], /damaged/],
  ["an empty store", (dir) => writeFileSync(join(dir, "pitboss.db"), ""), [], /store/],
  ["a link", (dir) => symlinkSync("../elsewhere", join(dir, "pitboss.db")), [], /holds .*pitboss\.db -> /],
  ["a path that climbs out", store, ["--transform", "s,pitboss.db,../escaped,", "-P"], /holds .*escaped/],
  ["secrets", (dir) => writeFileSync(join(dir, "secrets.env"), ""), [], /holds .*secrets\.env/],
  ["the engine's programs", (dir) => mkdirSync(join(dir, "programs")), [], /holds .*programs/],
])("an archive with %s is refused, and leaves nothing", async (_, fill, tarOptions, message) => {
  const [contents, parent, archive] = [scratchDir(), scratchDir(), join(scratchDir(), "a.tar.gz")];
  fill(contents);
  await execa("tar", ["-czf", archive, ...tarOptions, "-C", contents, "."]);
  const { exitCode, stderr } = await commandsOn(join(parent, "home")).run("restore", archive);
  expect(stderr).toMatch(message);
  expect(exitCode).toBe(1);
  expect(readdirSync(parent)).toEqual([]);
});

test("a backup that was cut short is refused", async () => {
  const { run } = replayHome();
  await run("pause");
  const archive = join(scratchDir(), "a.tar.gz");
  await run("backup", archive);
  writeFileSync(archive, readFileSync(archive).subarray(0, -20));
  const target = join(scratchDir(), "home");
  expect((await commandsOn(target).run("restore", archive)).stderr).toContain("not a whole Pitboss backup");
  expect(existsSync(target)).toBe(false);
});
