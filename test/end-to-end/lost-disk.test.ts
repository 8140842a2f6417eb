import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { homeAt } from "../../src/engine/base/home.js";
import { commandsOn } from "../cli/replay-home.js";
import { firstReleaseDir, format1Site } from "../engine/publish/export/site.js";
import { pitboss } from "../support/pitboss.js";
import { scratchDir } from "../support/scratch.js";
import { dailyMarketsHome } from "./daily-markets.js";

const succeeded = { exitCode: 0 };

function copyOf(dir: string) {
  const copy = scratchDir();
  cpSync(dir, copy, { recursive: true });
  return copy;
}

test("a home that is lost three days after its backup catches up, plays on, and its site extends the old one", async () => {
  const { home, configure } = dailyMarketsHome(6);
  const [site, backup] = [scratchDir(), join(scratchDir(), "backup.tar.gz")];
  configure(`contestants = { favourite.cli = "baseline", coin.cli = "baseline" }
    rules.rounds_per_day = 2
    publish.dir = "${site}"`);
  const { run, json } = commandsOn(home.dir);
  expect(await run("rehearse", "--headless", "--days", "1")).toMatchObject(succeeded);
  expect(await run("backup", backup)).toMatchObject(succeeded);
  expect(await run("rehearse", "--headless", "--days", "4")).toMatchObject(succeeded);
  const [{ forecasts, betting }, old] = [await json("standings"), copyOf(site)];
  rmSync(home.dir, { recursive: true });

  const plain = commandsOn(join(scratchDir(), "home"));
  await plain.run("restore", backup);
  expect(await plain.run("export", "--out", site)).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("--catch-up"),
  });

  expect((await plain.run("doctor")).stdout).toMatch(/publish .*does not extend.*--catch-up/s);

  expect(await json("restore", backup, "--catch-up", site)).toMatchObject({
    paused: true,
    caughtUp: { rounds: 6, sweeps: 3 },
  });
  expect(await json("standings")).toMatchObject({ forecasts, betting });
  expect((await json("incidents"))[0].what).toMatch(/Not recovered: .*order keys and unclaimed winnings/);
  await run("resume");
  expect(await run("rehearse", "--headless")).toMatchObject(succeeded);
  expect(await json("sweeps")).toHaveLength(6);
  expect(JSON.parse(readFileSync(join(site, "data/sealed.json"), "utf8"))).toHaveLength(6);
  expect(await pitboss(["verify", site, "--extends", old, "--venue", join(home.dir, "markets.jsonl")])).toMatchObject(
    succeeded,
  );
}, 300_000);

/** The home of release 0.1.0, with `edit` applied to its store, and a backup of it. */
async function firstReleaseBackup(edit = "") {
  const home = homeAt(copyOf(join(firstReleaseDir, "home")));
  const dump = readFileSync(join(home.dir, "pitboss.sql"), "utf8").replaceAll("{home}", home.dir);
  writeFileSync(home.storeFile, "");
  new Database(home.storeFile).exec(dump).exec(edit).close();
  const backup = join(scratchDir(), "backup.tar.gz");
  expect(await commandsOn(home.dir).run("backup", backup)).toMatchObject(succeeded);
  return { backup, ...commandsOn(home.dir) };
}

test("a backup from before the ledger cannot catch up, and still restores", async () => {
  const { backup, run } = await firstReleaseBackup();
  const site = scratchDir();
  await run("export", "--out", site);
  const restored = commandsOn(join(scratchDir(), "home"));
  expect((await restored.run("restore", backup, "--catch-up", site)).stderr).toMatch(/has no ledger to catch up from/);
  expect(await restored.run("restore", backup)).toMatchObject(succeeded);
});

test("a home of release 0.1.0 that is behind its site neither overwrites it nor catches up with it", async () => {
  const last = "(SELECT max(id) FROM rounds)";
  const { run } = await firstReleaseBackup(`PRAGMA foreign_keys = ON; DROP TRIGGER fills_never_go;
    DELETE FROM fills WHERE run_id IN (SELECT id FROM runs WHERE round_id = ${last});
    DELETE FROM runs WHERE round_id = ${last}; DELETE FROM rounds WHERE id = ${last};
    CREATE TRIGGER fills_never_go BEFORE DELETE ON fills BEGIN SELECT raise(ABORT, 'fills is append-only'); END`);
  const site = format1Site().dir;
  expect((await run("export", "--out", site)).stderr).toMatch(/round \d+ was dropped/);
  const later = join(scratchDir(), "later.tar.gz");
  await run("backup", later);
  const { stderr } = await commandsOn(join(scratchDir(), "home")).run("restore", later, "--catch-up", site);
  expect(stderr).toMatch(/has no ledger, .* Restore without --catch-up/);
});

test("a catch-up says what its older configuration would undo", async () => {
  const { home, configure } = dailyMarketsHome(2);
  const [site, backup] = [scratchDir(), join(scratchDir(), "backup.tar.gz")];
  const { run } = commandsOn(home.dir);
  for (const [days, model] of [
    ["1", "coin"],
    ["2", "longshot"],
  ]) {
    configure(
      `contestants.one = { cli = "baseline", model = "${model}" }\nrules.rounds_per_day = 0\npublish.dir = "${site}"`,
    );
    await run("rehearse", "--headless", "--days", days);
    if (days === "1") await run("backup", backup);
  }
  const { stdout } = await commandsOn(join(scratchDir(), "home")).run("restore", backup, "--catch-up", site);
  expect(stdout).toMatch(/Edit it first.*\n {2}Contestant one: .*longshot.* → .*coin/);
});
