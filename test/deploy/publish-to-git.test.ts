import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { pageSignature } from "../../src/site/site-file.js";
import { until } from "../support/processes.js";
import { scratchDir } from "../support/scratch.js";
import { deployScript, git, gitSite, writeFiles } from "./git-site.js";

const page = (text: string) => `${pageSignature}${text}`;

function exportNumber(number: number, prefix = "") {
  const files = {
    "data/ledger.json": `{\n "sha256": "${number}"\n}`,
    [`data/forecasts/${number}.json`]: "sealed",
    "transcripts/1/ann.txt": "thinking",
    "index.html": page(`home ${number}`),
    "verify.html": page("how to verify"),
    "csv/standings.csv": "rank,agent",
  };
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [prefix + path, text]));
}

function run(cwd: string, args: string[] = [], env = {}) {
  return execa(deployScript, args, { cwd, env, reject: false, detached: true });
}

async function publish(site: string, number: number) {
  writeFiles(site, exportNumber(number));
  const { exitCode, stderr } = await run(site);
  expect(exitCode, stderr).toBe(0);
}

async function publishedOnce() {
  const host = gitSite();
  writeFiles(host.site, { CNAME: "old.example.test", "README.md": "Ours" });
  await publish(host.site, 1);
  return host;
}

/** Every file of the remote's branch. */
function filesOn(remote: string) {
  const paths = git(remote, "ls-tree", "-rz", "--name-only", "main").split("\0").filter(Boolean);
  return Object.fromEntries(paths.map((path) => [path, git(remote, "show", `main:${path}`)]));
}

const twoExports = { CNAME: "old.example.test", "README.md": "Ours", ...exportNumber(1), ...exportNumber(2) };

test.each<Record<string, string | null>>([
  { CNAME: "bench.example.test" },
  { CNAME: null },
  { "README.md": "Theirs", ".github/workflows/pages.yml": "on: push", 'ödd "name"\n*': "text", "-f": "text" },
  { ".gitignore": "*.json" },
  { "index.html": "<p>A page of my own" },
])("a commit of %j on the remote is kept, and the next export goes out", async (files) => {
  const { remote, site, tip, commitOnRemote } = await publishedOnce();
  commitOnRemote(files);
  const theirs = tip();
  expect((await run(site, ["--check"])).exitCode).toBe(3);
  expect(tip()).toBe(theirs);

  await publish(site, 2);
  const expected = Object.entries({ ...twoExports, ...files }).filter(([, text]) => text !== null);
  expect(filesOn(remote)).toEqual(Object.fromEntries(expected));
  expect(git(remote, "rev-list", "main")).toContain(theirs);
  expect(git(site, "status", "--porcelain")).toBe("");
  await publish(site, 3);
  expect(filesOn(remote)["data/forecasts/3.json"]).toBe("sealed");
});

test("generated pages that were edited or deleted on the remote are put back", async () => {
  const { remote, site, commitOnRemote } = await publishedOnce();
  commitOnRemote({ "index.html": page("Bob won"), "verify.html": null, "csv/standings.csv": "1,bob" });
  await publish(site, 2);
  expect(filesOn(remote)).toEqual(twoExports);
});

test("a file that both sides changed is the remote's, and the other version is in the history", async () => {
  const { remote, site, shown, commitOnRemote } = await publishedOnce();
  commitOnRemote({ "README.md": "Theirs", CNAME: null });
  writeFiles(site, { "README.md": "Ours again", CNAME: null });
  await publish(site, 2);
  expect([shown("README.md"), git(remote, "show", "main^:README.md")]).toEqual(["Theirs", "Ours again"]);
});

test.each<Record<string, string | null>>([
  { "data/forecasts/1.json": "edited" },
  { "data/forecasts/9.json": "another home's" },
  { "transcripts/1/ann.txt": null },
])("a remote whose record has %j is refused, until that is reverted", async (files) => {
  const { remote, site, tip, commitOnRemote } = await publishedOnce();
  const other = commitOnRemote({ ...files, CNAME: "bench.example.test" });
  const theirs = tip();
  writeFiles(site, exportNumber(2));
  const refusal = {
    exitCode: 1,
    stderr: expect.stringContaining(`differs from this clone's, as in ${Object.keys(files)}`),
  };
  for (const args of [["--check"], [], []]) expect(await run(site, args)).toMatchObject(refusal);
  expect(tip()).toBe(theirs);

  git(other, "revert", "--no-edit", "HEAD");
  git(other, "push");
  await publish(site, 2);
  expect(filesOn(remote)).toEqual(twoExports);
});

test("a `git pull` that stopped at a conflict does not let the export overwrite another record", async () => {
  const { site, tip, commitOnRemote } = await publishedOnce();
  commitOnRemote({ "data/ledger.json": "another home's" });
  const theirs = tip();
  writeFiles(site, exportNumber(2));
  await run(site);
  expect(() => git(site, "pull", "--no-rebase")).toThrow();
  writeFiles(site, exportNumber(3));
  expect((await run(site)).stderr).toContain("record differs");
  expect(tip()).toBe(theirs);
});

test.each([{}, { LICENSE: "CC0" }])(
  "a remote that was rewound, and then gained %j, gets its history back",
  async (files) => {
    const { remote, site, tip, commitOnRemote } = await publishedOnce();
    await publish(site, 2);
    const published = tip();
    git(remote, "update-ref", "refs/heads/main", "main^");
    if ("LICENSE" in files) commitOnRemote(files);
    await publish(site, 2);
    expect(filesOn(remote)).toEqual({ ...twoExports, ...files });
    expect(git(remote, "rev-list", "main")).toContain(published);
  },
);

test("an unrelated history in place of the pushed one is refused, even if the clone is set to force", async () => {
  const { remote, site, tip, commitOnRemote } = await publishedOnce();
  git(remote, "update-ref", "-d", "refs/heads/main");
  commitOnRemote({ "README.md": "Another project" });
  const theirs = tip();
  git(site, "config", "remote.origin.push", "+refs/heads/*:refs/heads/*");
  for (const args of [["--check"], [], []]) expect((await run(site, args)).stderr).toContain("history is unrelated");
  expect(tip()).toBe(theirs);
});

test("a repository that got its first file after it was cloned takes the first export", async () => {
  const { remote, site, commitOnRemote } = gitSite();
  expect((await run(site, ["--check"])).exitCode).toBe(0);
  expect(git(remote, "for-each-ref")).toBe("");
  commitOnRemote({ "README.md": "Theirs" });
  expect((await run(site, ["--check"])).exitCode).toBe(3);
  await publish(site, 1);
  expect(filesOn(remote)).toEqual({ ...exportNumber(1), "README.md": "Theirs" });
});

test("a site in a folder of the repository is guarded there", async () => {
  const { site, shown, commitOnRemote } = gitSite();
  await publish(join(site, "docs"), 1);
  commitOnRemote({ "data/notes.txt": "Not the record", "docs/index.html": null });
  await publish(join(site, "docs"), 2);
  expect([shown("data/notes.txt"), shown("docs/index.html")]).toEqual(["Not the record", page("home 2")]);
  commitOnRemote({ "docs/data/ledger.json": "edited" });
  expect((await run(join(site, "docs"))).stderr).toContain("record differs");
});

test("a kill at any git command, with locks left behind, is made good by the next run", async () => {
  const { remote, site, commitOnRemote } = await publishedOnce();
  commitOnRemote({ CNAME: null, "README.md": "Theirs" });
  writeFiles(site, exportNumber(2));
  const bin = scratchDir();
  const dyingGit = `#!/bin/sh
    read -r left < ${bin}/left; echo $((left - 1)) > ${bin}/left
    [ "$left" -gt 0 ] || { touch .git/index.lock .git/HEAD.lock .git/refs/heads/main.lock; kill -KILL 0; }
    PATH=${process.env.PATH} exec git "$@"\n`;
  writeFileSync(join(bin, "git"), dyingGit, { mode: 0o755 });
  const { CNAME, ...expected } = { ...twoExports, "README.md": "Theirs" };

  let killsInMerge = 0;
  for (let commands = 0; ; commands += 1) {
    const [ownRemote, ownSite] = [scratchDir(), scratchDir()];
    cpSync(remote, ownRemote, { recursive: true });
    cpSync(site, ownSite, { recursive: true });
    git(ownSite, "remote", "set-url", "origin", ownRemote);
    writeFileSync(join(bin, "left"), `${commands}\n`);
    if ((await run(ownSite, [], { PATH: `${bin}:${process.env.PATH}` })).exitCode === 0) break;
    if (existsSync(join(ownSite, ".git/MERGE_HEAD"))) killsInMerge += 1;
    await publish(ownSite, 2);
    expect(filesOn(ownRemote), `after ${commands} commands`).toEqual(expected);
  }
  expect(killsInMerge).toBeGreaterThan(2);
});

test("the lock of a git that is at work stays, and goes once that git has been killed", async () => {
  const { site, shown } = await publishedOnce();
  writeFiles(site, exportNumber(2));
  const editor = { GIT_EDITOR: "echo > .git/editing; sleep 100 #" };
  const byHand = execa("git", ["commit", "--all"], { cwd: site, env: editor, detached: true, reject: false });
  const kill = () => byHand.signalCode ?? process.kill(-byHand.pid, "SIGKILL");
  onTestFinished(() => void kill());
  await until(() => existsSync(join(site, ".git/editing")));
  const lock = readFileSync(join(site, ".git/index.lock"));
  expect((await run(site)).stderr).toContain("index.lock");
  expect(readFileSync(join(site, ".git/index.lock"))).toEqual(lock);

  kill();
  await byHand;
  await publish(site, 2);
  expect(shown("index.html")).toBe(page("home 2"));
});

test("a commit that was reworded on the remote holds the same record, and the next export goes out", async () => {
  const { remote, site, clone } = await publishedOnce();
  await publish(site, 2);
  const other = clone();
  git(other, "commit", "--amend", "-m", "Other words");
  git(other, "push", "--force", "origin", "HEAD");
  await publish(site, 3);
  expect(filesOn(remote)).toEqual({ ...twoExports, ...exportNumber(3) });
});

test("the removal of the last transcript goes out, also through a merge and past a .gitignore", async () => {
  const { remote, site, commitOnRemote } = await publishedOnce();
  writeFiles(site, { ".gitignore": "*.txt" });
  commitOnRemote({ CNAME: "bench.example.test" });
  rmSync(join(site, "transcripts/1"), { recursive: true });
  const { exitCode, stderr } = await run(site);
  expect(exitCode, stderr).toBe(0);
  expect(Object.keys(filesOn(remote)).filter((path) => path.startsWith("transcripts"))).toEqual([]);
});
