import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { packagePath } from "../../src/engine/base/installation.js";
import { commandsOn, replayHome } from "../cli/replay-home.js";
import { siteAt } from "../engine/publish/export/site.js";
import { pitboss } from "../support/pitboss.js";
import { TimestampAuthority } from "../support/servers/timestamp-authority.js";
import { dailyMarketsHome } from "./daily-markets.js";

async function started(key: "rsa" | "ecdsa") {
  const authority = await new TimestampAuthority({ key }).start();
  onTestFinished(() => authority.stop());
  return authority;
}

const tableOf = (name: string, { url, rootFile }) => `timestamps.${name} = { url = "${url}", root = "${rootFile}" }\n`;

/** The shell blocks of the manual's section on checking by hand. */
function manualCommands() {
  const section = readFileSync(packagePath("docs/spec/export.md"), "utf8")
    .split("## Checking by hand")[1]
    .split("\n## ")[0];
  return [...section.matchAll(/```sh\n(.*?)```/gs)].map((match) => match[1]);
}

test("play is stamped by RSA and ECDSA, and the manual's commands check the chain and a stamp", async () => {
  const [rsa, ecdsa, site] = [await started("rsa"), await started("ecdsa"), siteAt()];
  const { run, json } = replayHome({
    toml: `${tableOf("one", rsa)}${tableOf("two", ecdsa)}publish.dir = "${site.dir}"`,
  });
  expect(await run("sweep")).toMatchObject({ exitCode: 0 });
  expect(await run("round", "1")).toMatchObject({ exitCode: 0 });
  const { head, files, stamps } = site.json("data/ledger.json");
  expect(stamps.map(({ authority }) => authority)).toEqual(["one", "two", "one", "two"]);
  expect(await json("verify", site.dir, "--root", rsa.rootFile, "--root", ecdsa.rootFile)).toMatchObject({
    ok: true,
    stamps: { checked: 4 },
  });
  expect(await json("verify", site.dir, "--root", rsa.rootFile)).toMatchObject({
    ok: true,
    stamps: { checked: 2, unchecked: 2 },
  });

  const [checkChain, setStamp, checkStamp] = manualCommands();
  const shell = (script: string, env = {}) => execa("sh", ["-c", script], { cwd: site.dir, env, reject: false });
  expect((await shell(checkChain)).stdout).toBe(`${head.seq} lines, head ${head.sha256}`);
  expect(setStamp.match(/\b[A-Z]+(?==)/g)).toEqual(["SEQ", "STAMP", "TIME", "ROOT"]);
  for (const { seq, authority, time, file } of stamps) {
    const env = { SEQ: `${seq}`, STAMP: file, TIME: `${time}`, ROOT: (authority === "one" ? rsa : ecdsa).rootFile };
    expect((await shell(checkStamp, env)).stdout).toMatch(/Time stamp: .*Verification: OK/s);
    expect((await shell(checkStamp, { ...env, SEQ: "1" })).stdout).toContain("Verification: FAILED");
  }
  site.write(files[0], site.text(files[0]).replace('"stake":100', '"stake":101'));
  expect((await shell(checkChain)).stdout).toMatch(/^BROKEN at line \d+/);
});

test("doctor tries each authority, and a bad reply is asked for again", async () => {
  const [good, flaky] = [await started("ecdsa"), await started("ecdsa")];
  flaky.respond = (query) => flaky.reply(query).subarray(0, 100);
  const { home, run, json } = replayHome({ toml: tableOf("good", good) + tableOf("flaky", flaky) });
  const { stdout, exitCode } = await run("doctor");
  expect(stdout).toMatch(/timestamps.good .*stamped a test hash.*timestamps.flaky .*is cut short/s);
  expect(exitCode).toBe(1);

  const site = siteAt();
  const stampedBy = async () => {
    await json("export", "--out", site.dir);
    return site
      .json("data/ledger.json")
      .stamps.map(({ authority }) => authority)
      .sort();
  };
  expect(await run("sweep")).toMatchObject({
    exitCode: 0,
    stderr: expect.stringContaining("The stamp by flaky failed"),
  });
  expect(await stampedBy()).toEqual(["good"]);
  flaky.respond = (query) => flaky.reply(query);
  await run("pause");
  expect(await stampedBy()).toEqual(["flaky", "good"]);

  cpSync(home.configFile, flaky.rootFile);
  expect((await run("resume")).stderr).toContain(`${flaky.rootFile} holds no certificate`);
});

test("a rehearsal is never stamped, and may be dated in the future", async () => {
  const authority = await started("ecdsa");
  const { home, configure } = dailyMarketsHome(1);
  const markets = siteAt(home.dir);
  markets.write("markets.jsonl", markets.text("markets.jsonl").replaceAll("2026-10-14", "2099-10-14"));
  configure(
    `contestants.coin.cli = "baseline"\nrules.rounds_per_day = 1\npublish.dir = "site"\n${tableOf("ours", authority)}`,
  );
  expect(await commandsOn(home.dir).run("rehearse", "--headless")).toMatchObject({ exitCode: 0 });
  expect(authority.queries).toEqual([]);
  expect(await pitboss(["verify", join(home.dir, "site")])).toMatchObject({ exitCode: 0 });
  expect(await pitboss(["verify", join(home.dir, "site"), "--require-stamps"])).toMatchObject({ exitCode: 1 });
});
