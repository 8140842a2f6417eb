import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { commandsOn, replayHome } from "../cli/replay-home.js";
import { deployScript, git, gitSite } from "../deploy/git-site.js";
import { pitboss } from "../support/pitboss.js";
import { scratchDir } from "../support/scratch.js";
import { dailyMarketsHome } from "./daily-markets.js";

test("publishing to git goes through an outage, and the history has each seal before its results", async () => {
  const { remote, site } = gitSite();
  // The remote turns away its second to sixth pushes.
  mkdirSync(join(remote, "hooks"), { recursive: true });
  const hook = `#!/bin/sh
    read -r pushes < pushes; echo $((pushes + 1)) > pushes
    [ "$pushes" -lt 1 ] || [ "$pushes" -gt 5 ] || { echo "the host is down"; exit 1; }\n`;
  writeFileSync(join(remote, "hooks/pre-receive"), hook, { mode: 0o755 });
  writeFileSync(join(remote, "pushes"), "0\n");

  const { home, configure } = dailyMarketsHome(3);
  configure(`contestants.favourite.cli = "baseline"
    rules.rounds_per_day = 0
    publish = { dir = "${site}", command = ["${deployScript}"] }`);
  const { run, json } = commandsOn(home.dir);
  expect(await run("rehearse", "--headless")).toMatchObject({ exitCode: 0 });

  expect(await json("incidents")).toMatchObject([
    {
      title: "Publishing is failing",
      evidence: expect.stringContaining("the host is down"),
      closedAtMs: expect.any(Number),
    },
  ]);
  for (const { seal } of await json("sweeps")) expect(seal.publishedAtMs).toBeGreaterThanOrEqual(seal.sealedAtMs);

  const commits = git(remote, "rev-list", "--reverse", "main").split("\n");
  const states = commits.map((commit) => {
    const show = (name: string) => JSON.parse(git(remote, "show", `${commit}:data/${name}`));
    return `${show("sealed.json").length} sealed, ${show("metrics.json").forecast_accuracy.markets_resolved} resolved`;
  });
  expect([...new Set(states)]).toEqual([
    "1 sealed, 0 resolved",
    "1 sealed, 8 resolved",
    "2 sealed, 8 resolved",
    "2 sealed, 16 resolved",
    "3 sealed, 16 resolved",
    "3 sealed, 24 resolved",
  ]);

  const { head } = JSON.parse(git(remote, "show", "main:data/ledger.json"));
  expect(git(remote, "log", "-1", "--format=%s", "main")).toBe(`Update the record to ledger head ${head.sha256}`);

  const strangers = scratchDir();
  // As on Windows, where git would otherwise change the bytes that are hashed.
  git(strangers, "clone", "--config", "core.autocrlf=true", remote, ".");
  expect(await pitboss(["verify", strangers])).toMatchObject({ exitCode: 0 });
});

/** A home that has published one round with a copy of the script. */
async function publishingHome() {
  const host = gitSite();
  const script = join(scratchDir(), "publish-to-git.sh");
  const install = (text: string) => writeFileSync(script, text, { mode: 0o755 });
  install(readFileSync(deployScript, "utf8"));
  const { run, json } = replayHome({
    toml: `publish = { dir = "${host.site}", pages = true, command = ["${script}"] }`,
  });
  expect(await run("round", "1")).toMatchObject({ exitCode: 0 });
  const remoteCheck = async () => (await json("doctor")).checks.find(({ name }) => name === "publish");
  return { ...host, run, json, install, remoteCheck };
}

test("a remote that gained a CNAME gets the next export, and one whose record differs is refused", async () => {
  const { run, remoteCheck, commitOnRemote, clone, shown, tip } = await publishingHome();
  commitOnRemote({ CNAME: "bench.example.test" });
  const withDomain = tip();
  expect(await remoteCheck()).toMatchObject({ ok: true, detail: expect.stringContaining("will merge") });
  expect(tip()).toBe(withDomain);
  expect((await run("round", "2")).stderr).not.toContain("Publishing failed");
  expect(shown("CNAME")).toBe("bench.example.test");
  expect(JSON.parse(shown("data/rounds.json"))).toHaveLength(2);
  expect(await pitboss(["verify", clone()])).toMatchObject({ exitCode: 0 });

  commitOnRemote({ "data/rounds.json": "[]" });
  const edited = tip();
  expect(await remoteCheck()).toMatchObject({ ok: false, detail: expect.stringContaining("as in data/rounds.json") });
  expect((await run("void", "1", "--reason", "Spoiled.")).stderr).toMatch(/Publishing failed.*record differs/);
  expect(tip()).toBe(edited);
});

test("doctor tells an operator who has the script of 0.2.0 to copy it again, and never runs it", async () => {
  const { run, remoteCheck, commitOnRemote, install, site, shown, tip } = await publishingHome();
  install(readFileSync(join(import.meta.dirname, "../deploy/publish-to-git-0.2.0.sh"), "utf8"));
  writeFileSync(join(site, "unpublished.txt"), "");
  const before = tip();
  expect(await remoteCheck()).toMatchObject({ ok: true, advice: expect.stringContaining("fresh copy") });
  expect(tip()).toBe(before);

  commitOnRemote({ CNAME: "bench.example.test" });
  expect((await run("round", "2")).stderr).toContain("Publishing failed");
  expect(await remoteCheck()).toMatchObject({ ok: false, remedy: expect.stringContaining(deployScript) });
  install(readFileSync(deployScript, "utf8"));
  await run("resume");
  expect(JSON.parse(shown("data/rounds.json"))).toHaveLength(2);
});

test("doctor reports a key that may only read, and a rule that refused the last push", async () => {
  const { run, remoteCheck, install, site, remote } = await publishingHome();
  git(site, "config", "remote.origin.receivepack", "echo this key is read-only >&2; false");
  expect(await remoteCheck()).toMatchObject({ ok: false, detail: expect.stringContaining("read-only") });
  install("#!/bin/sh\n");
  expect(await remoteCheck()).toMatchObject({ ok: true, advice: expect.stringContaining("read-only") });

  install(readFileSync(deployScript, "utf8"));
  git(site, "config", "--unset", "remote.origin.receivepack");
  writeFileSync(join(remote, "hooks/pre-receive"), "#!/bin/sh\necho protected branch; exit 1\n", { mode: 0o755 });
  await run("round", "2");
  expect(await remoteCheck()).toMatchObject({ ok: false, detail: expect.stringContaining("protected branch") });
});

test("export writes to [publish].dir unless it is given a folder, and pushes nothing", async () => {
  const { site, remote } = gitSite();
  const { json } = replayHome({ toml: `publish = { dir = "${site}", command = ["${deployScript}"] }` });
  expect(await json("export")).toMatchObject({ dir: site, unchanged: 0 });
  expect(git(remote, "for-each-ref")).toBe("");
  const { exitCode, stderr } = await replayHome().run("export");
  expect([exitCode, stderr]).toEqual([1, expect.stringContaining("Give --out DIR, or set [publish].dir")]);
});
