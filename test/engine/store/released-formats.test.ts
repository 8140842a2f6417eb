import { createHash } from "node:crypto";
import { readdirSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { lockHome } from "../../../src/engine/store/lock.js";
import { migrations } from "../../../src/engine/store/migrations.js";
import { commandsOn } from "../../cli/replay-home.js";
import { pitboss } from "../../support/pitboss.js";
import { scratchDir } from "../../support/scratch.js";
import { firstReleaseDir, format1Site, secondReleaseDir, thirdReleaseDir } from "../publish/export/site.js";
import { check } from "../verify/check.js";
import { releasedHome } from "./released-home.js";

test("the migrations are what their releases shipped", () => {
  expect(migrations.slice(0, 3).map((sql) => createHash("sha256").update(sql).digest("hex"))).toEqual([
    "a9553dd3ca6656f1b3165800ffa80dc88b510ef092e7538076c9b2f5d94ae9e1",
    "4971efd0e60e475fb74483181d73f43aa02d93b470737c6424b522ffe092abdc",
    "279ea8ea17970822ea1fd14d4d3bc5339457b9334faf3d4e99ba51a8082ae280",
  ]);
});

/** The tables' rows by agent, without the ranks and confirmations that release 0.2.0 corrects. */
function withoutCorrections({ forecasts, forecastsByModel, betting, ...rest }) {
  const byAgent = (rows) =>
    rows
      .map((row) => ({ ...row, rank: 0, vsCrowd: row.vsCrowd && { ...row.vsCrowd, confirmed: false, sequence: null } }))
      .sort((a, b) => a.agent.localeCompare(b.agent));
  return {
    ...rest,
    forecasts: byAgent(forecasts),
    forecastsByModel: byAgent(forecastsByModel),
    betting: byAgent(betting),
  };
}

const baselines = ["changing", "retired", "favourite", "noisy", "duel1-old"];

/** Older releases gave a baseline's usage as unknown. */
function withFreeBaselines(_, value) {
  if (value?.totalUsd) return { ...value, runsWithUnknownCost: 0 };
  if (!baselines.includes(value?.agent ?? value?.key)) return value;
  const free = { inputTokens: 0, outputTokens: 0, costUsd: 0 };
  if (value.usage) return { ...value, usage: free };
  if (!value.runsWithUnknownCost) return value;
  return { ...value, ...free, runsWithUnknownCost: 0, ...("sweepCostUsd" in value && { sweepCostUsd: 0 }) };
}

/** JSON may gain keys, and the changelog may gain entries. */
async function expectRecordedReports(releaseDir: string, json) {
  for (const line of readFileSync(join(releaseDir, "reports.jsonl"), "utf8").trim().split("\n")) {
    const { command, json: recorded } = JSON.parse(line, withFreeBaselines);
    const shown = await json(...command.split(" "));
    if (command === "rules") shown.changelog.length = recorded.changelog.length;
    const comparable = command === "standings" && releaseDir === firstReleaseDir ? withoutCorrections : (each) => each;
    expect(comparable(shown), command).toMatchObject(comparable(recorded));
  }
}

test("a home of release 0.1.0 is copied and migrated at its first use, and shows what it showed", async () => {
  const { home, json, storeFormat } = releasedHome(firstReleaseDir);
  await expectRecordedReports(firstReleaseDir, json);
  expect([storeFormat(), readdirSync(home.backupsDir)]).toEqual([3, ["store-format-1.db"]]);
});

test.each(["status", "doctor", "standings"])(
  "%s does not migrate a store whose engine holds the lock",
  async (command) => {
    const { home, run, storeFormat } = releasedHome(secondReleaseDir);
    onTestFinished(lockHome(home));
    const { exitCode, stderr } = await run(command);
    expect(stderr).toContain("is of an older format, and another process has it open");
    expect([exitCode, storeFormat()]).toEqual([1, 2]);
  },
);

test("a home of release 0.1.0 can be moved once it is migrated", async () => {
  const { home, run } = releasedHome(firstReleaseDir);
  await run("status");
  const moved = join(scratchDir(), "moved");
  renameSync(home.dir, moved);
  expect(await commandsOn(moved).run("resume")).toMatchObject({ exitCode: 0 });
});

test("a home of release 0.1.0 plays on and exports over its old site, which then holds seals of both formats", async () => {
  const { run, site } = releasedHome(firstReleaseDir);
  const before = site.contents();
  expect(await run("rehearse", "--headless", "--days", "9")).toMatchObject({ exitCode: 0 });
  expect(await run("export", "--out", site.dir)).toMatchObject({ exitCode: 0 });

  const after = site.contents();
  for (const path of Object.keys(before).filter((each) => /^(data\/forecasts|transcripts)\//.test(each)))
    expect(after[path], path).toBe(before[path]);
  const [newest, lastOld] = site.json("data/sealed.json");
  expect(site.json(newest.file)).toMatchObject({ date: "2026-10-20", seal_format: 3, previous_sha256: lastOld.sha256 });
  expect(site.json("data/methodology.json").export_format).toBe(3);
  expect(await pitboss(["verify", site.dir, "--sha256", lastOld.sha256])).toMatchObject({ exitCode: 0 });
});

test("a home of release 0.1.0 is ranked by the corrected rules, and says so in its changelog", async () => {
  const { run, json, site } = releasedHome(firstReleaseDir);
  const { forecasts, betting } = await json("standings");
  const [steady, choosy] = ["steady", "choosy"].map((key) => forecasts.find(({ agent }) => agent === key));
  expect([steady.rank, choosy.rank]).toEqual([1, null]);
  // Choosy exited 75 on one day, and is now accountable for every market that Steady was offered.
  expect(choosy.offered).toBeLessThan(steady.offered);
  expect(choosy.answered).toBe(choosy.n / steady.offered);
  expect(choosy.rankScore).toBeCloseTo((choosy.vsCrowd.meanDiff * choosy.n) / steady.offered, 12);
  expect(betting.at(-1)).toMatchObject({ agent: "sparse", ranked: false });

  await run("export", "--out", site.dir);
  const { changelog, differences, corrected_on } = site.json("data/methodology.json");
  expect(corrected_on).toBe("2026-10-19");
  expect(changelog.filter(({ reason }) => reason?.endsWith("0.2.0."))).toMatchObject(
    Array(2).fill({ date: "2026-10-19", reason: "Corrected in Pitboss 0.2.0." }),
  );
  expect(differences.map(({ rule }) => rule)).toEqual(["rounds_per_day", "confirm_min_events"]);
  expect(await pitboss(["verify", site.dir])).toMatchObject({ exitCode: 0 });
});

test("a home whose rules were frozen when it was upgraded exports the corrections as differences", async () => {
  const { run, home, site } = releasedHome(firstReleaseDir);
  const db = new Database(home.storeFile);
  db.exec("UPDATE facts SET value = json_insert(value, '$.seasons[#]', '2026-10-20') WHERE name = 'ruleBook'");
  db.exec(`UPDATE facts SET value = '${Date.parse("2026-10-20")}' WHERE name = 'rehearsalClockMs'`).close();
  await run("export", "--out", site.dir);
  for (const rule of ["rank_by_rank_score", "check_silent_vendors"])
    expect(site.json("data/methodology.json").differences).toContainEqual({ rule, standard: false, in_force: true });
  expect(await pitboss(["verify", site.dir])).toMatchObject({ exitCode: 0 });
});

test("a home of release 0.1.0 whose clock once went back enters its past in a ledger that verifies", async () => {
  const { run, home, site } = releasedHome(firstReleaseDir);
  const audit = (action: string, atMs: number) =>
    `INSERT INTO audit VALUES (NULL, ${atMs}, 'operator', '${action}', 'play', NULL);`;
  const atMs = Date.parse("2026-10-18");
  new Database(home.storeFile).exec(audit("pause", atMs) + audit("resume", atMs - 5000)).close();
  expect(await run("export", "--out", site.dir)).toMatchObject({ exitCode: 0 });
  const lines = site.text("data/ledger/2026-10.jsonl").trimEnd().split("\n");
  const [past, since] = [true, undefined].map((mark) => lines.filter((line) => JSON.parse(line).afterwards === mark));
  expect(new Set(since?.map((line) => JSON.parse(line).reason))).toEqual(new Set(["Corrected in Pitboss 0.3.0."]));
  const { stdout, exitCode } = await pitboss(["verify", site.dir, "--extends", format1Site().dir]);
  expect(stdout).toContain(`the lines recorded afterwards by an upgrade (${past?.length})`);
  expect(exitCode).toBe(0);
});

test("a home of release 0.2.0 shows what it showed, plays on, and extends its old site", async () => {
  const { run, json, site } = releasedHome(secondReleaseDir);
  await expectRecordedReports(secondReleaseDir, json);
  expect(await run("resume")).toMatchObject({ exitCode: 0 });
  expect(await run("rehearse", "--headless", "--days", "4")).toMatchObject({ exitCode: 0 });
  expect(await run("export", "--out", site.dir)).toMatchObject({ exitCode: 0 });
  expect(site.json("data/sealed.json")).toHaveLength(4);
  expect(await pitboss(["verify", site.dir, "--extends", join(secondReleaseDir, "site")])).toMatchObject({
    exitCode: 0,
  });
});

test("a home of release 0.3.0 shows what it showed, plays on, and extends its old site", async () => {
  const { run, json, site } = releasedHome(thirdReleaseDir);
  await expectRecordedReports(thirdReleaseDir, json);
  expect(await run("rehearse", "--headless", "--days", "4")).toMatchObject({ exitCode: 0 });
  expect(await run("export", "--out", site.dir)).toMatchObject({ exitCode: 0 });
  expect(site.json("data/sealed.json")).toHaveLength(4);
  expect(await pitboss(["verify", site.dir, "--extends", join(thirdReleaseDir, "site")])).toMatchObject({
    exitCode: 0,
  });
});

test("the export of release 0.3.0 verifies with its venue, and gets pages in its own languages", async () => {
  const { site, home } = releasedHome(thirdReleaseDir);
  expect(await check(site.dir, { venue: join(home.dir, "markets.jsonl") })).toMatchObject({ ok: true });
  expect(await pitboss(["site", site.dir])).toMatchObject({ exitCode: 0 });
  expect(site.files().filter((path) => path.endsWith("verify.html"))).toEqual(["tr/verify.html", "verify.html"]);
});

const silenceLines = ({ changelog }) => changelog.filter(({ change }) => change.includes("times out in silence"));

test.each([
  ["0.1.0", firstReleaseDir],
  ["0.2.0", secondReleaseDir],
])("a home of release %s publishes the corrections of 0.3.0 once", async (_, releaseDir) => {
  const { run, site } = releasedHome(releaseDir);
  await run("status");
  await run("export", "--out", site.dir);
  const methodology = site.json("data/methodology.json");
  expect(silenceLines(methodology)).toMatchObject([{ reason: "Corrected in Pitboss 0.3.0.", source: "home" }]);
  expect(methodology.differences.map(({ rule }) => rule)).not.toContain("check_silent_vendors");
  expect(await pitboss(["verify", site.dir])).toMatchObject({ exitCode: 0 });
});

test.each(["0.2.0", "0.3.0"])(
  "a backup of release 0.2.0 catches up with a site of %s, and has them once",
  async (release) => {
    const { run, home, site } = releasedHome(secondReleaseDir);
    const archive = join(scratchDir(), "backup.tar.gz");
    await execa("tar", ["-czf", archive, "-C", home.dir, "./pitboss.db", "./pitboss.toml", "./markets.jsonl"]);
    if (release === "0.3.0") {
      await run("pause");
      await run("export", "--out", site.dir);
    }
    const restored = commandsOn(join(scratchDir(), "home"));
    expect(await restored.run("restore", archive, "--catch-up", site.dir)).toMatchObject({ exitCode: 0 });
    expect(silenceLines(await restored.json("rules"))).toHaveLength(1);
    expect(await restored.run("export", "--out", site.dir)).toMatchObject({ exitCode: 0 });
  },
);

test("the exports of release 0.2.0 verify, with their venue and their stamps", async () => {
  const inRelease = (path: string) => join(secondReleaseDir, path);
  expect(await check(inRelease("site"), { venue: inRelease("home/markets.jsonl") })).toMatchObject({ ok: true });
  expect(await check(inRelease("stamped-site"), { roots: [inRelease("stamped-site-root.pem")] })).toMatchObject({
    ok: true,
    stamps: { checked: 2 },
  });
});

/** A home of the release, after these changes to runs that have ended. */
function homeWithRuns(releaseDir: string, changes: string) {
  const released = releasedHome(releaseDir);
  const db = new Database(released.home.storeFile);
  const guard = db.prepare("SELECT sql FROM sqlite_schema WHERE name = 'ended_runs_never_change'").pluck().get();
  db.exec(`DROP TRIGGER ended_runs_never_change; ${changes}; ${guard}`).close();
  return released;
}

test("the runs that release 0.2.0 counted short become lower bounds, and no others", async () => {
  const runs = {
    "cli = 'claude', exit_code = NULL": true,
    "cli = 'claude', exit_code = 0": false,
    "cli = 'command', exit_code = 3": true,
    "cli = 'codex', exit_code = 0, reasoning = 'ultra'": true,
    "cli = 'codex', exit_code = 0, reasoning = 'high'": false,
    "cli = 'agy', exit_code = 0": true,
  };
  const changes = Object.keys(runs).map((own, index) => `UPDATE runs SET cost_usd = 1, ${own} WHERE id = ${index + 1}`);
  const { json } = homeWithRuns(secondReleaseDir, changes.join(";"));
  const shown = [...(await json("rounds", "1")).entries, ...(await json("sweeps", "2026-10-12")).runs];
  expect(shown.map(({ usage }) => usage.isLowerBound === true)).toEqual(Object.values(runs));
});

test("a run of release 0.1.0 stays exact only if it finished a sweep, by a CLI that was counted whole", async () => {
  const { json } = homeWithRuns(
    firstReleaseDir,
    "UPDATE runs SET cost_usd = 1; UPDATE contestants SET entry = json_set(entry, '$.cli', 'agy') WHERE key = 'retired'",
  );
  const marksOf = (runs) => Object.fromEntries(runs.map(({ agent, usage }) => [agent, usage.isLowerBound]));
  expect(marksOf((await json("sweeps", "2026-10-12")).runs)).toMatchObject({ steady: undefined, retired: true });
  expect(marksOf((await json("rounds", "1")).entries)).toMatchObject({ steady: true });
});

test("the site of an older export, which has no such marks, gives no cost as exact", async () => {
  const { site } = releasedHome(secondReleaseDir);
  await pitboss(["site", site.dir]);
  expect(site.text("csv/standings.csv")).toMatch(/^crashing,.*,0\.25,true,true,/im);
});
