import { once } from "node:events";
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { execa } from "execa";
import { expect, onTestFinished, test, vi } from "vitest";
import { pitboss } from "../support/pitboss.js";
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

test("a backup leaves out earlier backups whatever their names, and lists the operator's files that it takes", async () => {
  const { home, run, json } = replayHome();
  const inHome = (name) => join(home.dir, name);
  await run("pause");
  for (const dir of ["old", ".pitboss-backup-Ab12Cd", "many"]) mkdirSync(inHome(dir));
  await run("backup", inHome("old/monday"));
  await execa("tar", ["-cf", inHome("by-hand.tar"), "-C", join(home.dir, ".."), "home/pitboss.db"]);
  cpSync(home.storeFile, inHome("store.bak"));
  for (const name of ["deploy_key", "logs/mine.txt", ".pitboss-backup-Ab12Cd/part"])
    writeFileSync(inHome(name), "dummy");
  writeFileSync(inHome("notes.gz"), gzipSync("notes"));
  await execa("tar", ["-czf", inHome("agent.tar.gz"), "-C", home.dir, "deploy_key"]);

  const archive = join(scratchDir(), "a.tar.gz");
  const { otherFiles, backups } = await json("backup", archive);
  expect(backups.sort()).toEqual(["by-hand.tar", "old/monday", "store.bak"]);
  expect(otherFiles.sort()).toEqual(["agent.tar.gz", "deploy_key", "logs/mine.txt", "markets.jsonl", "notes.gz"]);
  const members = (await execa("tar", ["-tf", archive], { lines: true })).stdout.filter((name) => !name.endsWith("/"));
  const expected = [...otherFiles, "pitboss.db", "pitboss.toml"].map((name) => `./${name}`);
  expect(members.filter((name) => name !== "./logs/engine.log").sort()).toEqual(expected.sort());

  for (let index = 0; index < 30; index++) writeFileSync(inHome(`many/${index}`), "");
  const { stdout } = await run("backup", `${archive}.2`);
  expect(stdout).toMatch(/with any secret.*\n {2}deploy_key\n.*many\/ \(30 files.*Left out the backup old\/monday/s);
  expect(stdout).not.toContain("Secrets are not in it");
});

/** Starts a command whose tar stops short of writing, and resolves once it has got that far. */
async function heldInTar(args) {
  const bin = scratchDir();
  const script = `#!/bin/sh\ncase $1 in -czf|-xzf) echo $$ > ${bin}/pid; exec sleep 100;; esac\nexec ${process.env.PATH}/tar "$@"`;
  writeFileSync(join(bin, "tar"), script, { mode: 0o755 });
  const command = pitboss(args, { env: { PATH: `${bin}:${process.env.PATH}` }, detached: true });
  await vi.waitFor(() => expect(readFileSync(join(bin, "pid"), "utf8")).not.toBe(""), { timeout: 60_000 });
  return { command };
}

test.each([
  ["Ctrl-C", (pid) => process.kill(-pid, "SIGINT"), 0],
  ["SIGTERM", (pid) => process.kill(pid, "SIGTERM"), 0],
  ["SIGKILL", (pid) => process.kill(-pid, "SIGKILL"), 1],
])("a backup or a restore that %s ends does not hinder the next", async (_, end, leftOver) => {
  const { home, run } = replayHome();
  await run("pause");
  const [shelf, copyDir] = [scratchDir(), scratchDir()];
  const archive = join(shelf, "a.tar.gz");
  for (const [args, dir] of [
    [["backup", archive, "--home", home.dir], shelf],
    [["restore", archive, "--home", copyDir], copyDir],
  ]) {
    const { command } = await heldInTar(args);
    end(command.pid);
    expect((await command).stderr).toMatch(leftOver ? /^$/ : /^pitboss: Interrupted, so no/);
    expect(readdirSync(dir)).toHaveLength(leftOver);
    expect(await pitboss(args)).toMatchObject({ exitCode: 0 });
    expect(readdirSync(dir).filter((name) => name.startsWith("."))).toEqual([]);
  }
});

test("a backup leaves the work of another alone", async () => {
  const { home, run } = replayHome();
  await run("pause");
  const shelf = scratchDir();
  const { command } = await heldInTar(["backup", join(shelf, "a.tar.gz"), "--home", home.dir]);
  await run("backup", join(shelf, "b.tar.gz"));
  const names = readdirSync(shelf);
  command.kill();
  await command;
  expect(names).toEqual([expect.stringMatching(/^\.pitboss-backup-/), "b.tar.gz"]);
});

test("Ctrl-C while a catch-up fetches the site leaves no download behind", async () => {
  const server = createServer().listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const [temporary, archive] = [scratchDir(), join(scratchDir(), "a.tar.gz")];
  writeFileSync(archive, "");
  const args = ["restore", archive, "--catch-up", `http://127.0.0.1:${server.address().port}`];
  const command = pitboss([...args, "--home", join(temporary, "home")], { env: { TMPDIR: temporary } });
  await once(server, "request");
  command.kill("SIGINT");
  expect((await command).stderr).toContain("Interrupted, so nothing was restored");
  expect(readdirSync(temporary)).toEqual([]);
});

test("an empty folder, which a git clone needs, is restored", async () => {
  const { home, run } = replayHome();
  await run("pause");
  mkdirSync(join(home.dir, "site/.git/refs"), { recursive: true });
  const [archive, copyDir] = [join(scratchDir(), "a.tar.gz"), join(scratchDir(), "copy")];
  await run("backup", archive);
  await commandsOn(copyDir).run("restore", archive);
  expect(existsSync(join(copyDir, "site/.git/refs"))).toBe(true);
});
