import { cpSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { dailyMarketsHome } from "../end-to-end/daily-markets.js";
import { pitboss } from "../support/pitboss.js";
import { eventually } from "../support/processes.js";
import { scratchDir } from "../support/scratch.js";
import { commandsOn } from "./replay-home.js";

test("a headless rehearsal ends on the standings, and its export verifies until it is changed", async () => {
  const home = join(scratchDir(), "home");
  const { run, json } = commandsOn(home);
  const { exitCode, stdout, stderr } = await run("rehearse", "--days", "1");
  expect(stderr).toMatch(/^Rehearsing with Favourite, Longshot, Noisy, Coin, from 2026-10-09 00:00\.$.*^Round 1: /ms);
  expect(stdout).toMatch(/^REHEARSAL/);
  expect(stdout).toMatch(/Favourite +1–4 +0\.\d{3} +100% +\d+ +0\.0000 +copies the price/);
  expect(exitCode).toBe(0);
  expect(statSync(home).mode & 0o777).toBe(0o700);
  expect((await run("standings")).stdout).toBe(stdout);

  const site = join(scratchDir(), "site");
  expect(await json("export", "--out", site)).toMatchObject({ dir: site, unchanged: 0 });
  expect(await pitboss(["verify", site])).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining("OK: the export"),
  });
  const [{ date, seal }] = await json("sweeps");
  const sealed = join(
    site,
    readdirSync(site, { recursive: true }).find((path) => path.endsWith(`forecasts/${date}.json`)),
  );
  expect((await pitboss(["verify", sealed, "--sha256", seal.sha256])).stdout).toContain(`${seal.forecasts} forecasts`);
  writeFileSync(sealed, `${readFileSync(sealed)} `);
  expect(await pitboss(["verify", site])).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining("Discrepancies"),
  });
});

test("a home for a real venue lends its contestants, and is neither changed nor published from", async () => {
  const [home, temporary, site] = [scratchDir(), scratchDir(), join(scratchDir(), "site")];
  const toml = `venue.url = "http://127.0.0.1:9"\ncontestants.coin.cli = "baseline"\npublish.dir = "${site}"`;
  writeFileSync(join(home, "pitboss.toml"), toml);
  const { stdout, stderr } = await pitboss(["rehearse", "--days", "1", "--json", "--home", home], {
    env: { TMPDIR: temporary },
  });
  expect(stderr).toContain("lends only its contestants and rules");
  expect(JSON.parse(stdout)).toMatchObject({ rehearsal: true, betting: [{ agent: "coin" }] });
  expect([readdirSync(home), readdirSync(temporary), existsSync(site)]).toEqual([["pitboss.toml"], [], false]);
});

test("a given home that names no venue keeps its rehearsal, and goes on from there", async () => {
  const home = scratchDir();
  writeFileSync(join(home, "pitboss.toml"), 'contestants.coin.cli = "baseline"\nrules.rounds_per_day = 0');
  const { json } = commandsOn(home);
  expect((await json("rehearse", "--days", "1")).sweeps).toBe(1);
  expect((await json("rehearse", "--days", "10")).sweeps).toBeGreaterThan(1);
  expect((await json("sweeps")).at(-1).date).toBe("2026-10-09");
});

test("with no configuration, pitboss rehearses in a temporary home, which an interrupt removes", async () => {
  const [home, temporary] = [join(scratchDir(), "home"), scratchDir()];
  const rehearsal = pitboss(["--home", home], { env: { TMPDIR: temporary } });
  let progress = "";
  rehearsal.stderr.on("data", (text) => {
    progress += text;
  });
  await eventually(() => expect(progress).toContain("Round 1: "));
  rehearsal.kill("SIGINT");
  const { stdout, stderr } = await rehearsal;
  expect(stderr).toMatch(/rehearsal in a temporary home.*pitboss init/s);
  expect(stdout).toMatch(/^REHEARSAL/);
  expect([existsSync(home), readdirSync(temporary)]).toEqual([false, []]);
});

test("a wrong replay file is refused by its line, before anything is written", async () => {
  const [home, markets] = [join(scratchDir(), "home"), join(scratchDir(), "markets.jsonl")];
  writeFileSync(markets, '\n{"id": "1"}');
  const { exitCode, stderr } = await commandsOn(home).run("rehearse", "--markets", markets);
  expect(stderr).toContain(`${markets}, line 2`);
  expect([exitCode, existsSync(home)]).toEqual([1, false]);
});

test("a rehearsal in a temporary home does not publish to the default home's site", async () => {
  const dataDir = scratchDir();
  const site = join(scratchDir(), "site");
  const { home, configure } = dailyMarketsHome(1);
  configure(
    `contestants.coin = { cli = "baseline", model = "coin" }\nrules.rounds_per_day = 0\npublish.dir = "${site}"`,
  );
  cpSync(home.dir, join(dataDir, "pitboss"), { recursive: true });
  const { stdout } = await pitboss(["rehearse", "--json"], { env: { XDG_DATA_HOME: dataDir } });
  expect(JSON.parse(stdout).forecasts).toMatchObject([{ agent: "coin", n: 8 }]);
  expect(existsSync(site)).toBe(false);
});

test("an engine that is started on a rehearsed home keeps its clock, and stays up when play is over", async () => {
  const { home, configure } = dailyMarketsHome(1);
  configure('contestants.coin = { cli = "baseline", model = "coin" }\nrules.rounds_per_day = 0');
  const { run, json } = commandsOn(home.dir);
  await run("rehearse");
  await run("run", "--background");
  const status = await json("status");
  await run("stop");
  expect(status).toMatchObject({ engine: "running", finished: true, nowMs: Date.parse("2026-10-14T23:00:00Z") });
});
