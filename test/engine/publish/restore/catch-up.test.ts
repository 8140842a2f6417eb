import { cpSync } from "node:fs";
import Database from "better-sqlite3";
import { describe, expect, test } from "vitest";
import { Folder } from "../../../../src/engine/base/folder.js";
import { catchUp } from "../../../../src/engine/publish/restore/catch-up.js";
import { verifiedSite } from "../../../../src/engine/publish/restore/published-site.js";
import { deadLogin, playRound, playSweep, quietWorld, settleFor } from "../../../simulation/world/scenes.js";
import { day, World } from "../../../simulation/world/world.js";
import { snapshot } from "../../../support/invented-record.js";
import { capped, using } from "../../play/money/spenders.js";
import { findingsOf } from "../../verify/check.js";
import { exportOf, stampedHome, unguardedCopy } from "../../verify/stamped-home.js";
import { exported, siteAt } from "../export/site.js";

async function exportedBy(world: World, site = siteAt()) {
  await world.operations.exportSite(site);
  return site;
}

/** A home on the backup's store, beside the same exchange. */
function restored(old: World, backup: Buffer, site?: { dir: string }) {
  const world = new World({ db: new Database(backup), start: new Date(old.time.trueMs).toISOString() });
  world.config = old.config;
  for (const listing of old.exchange.listings.values()) world.exchange.add(listing);
  const published = site && verifiedSite("the site", new Folder(site.dir), world.time.trueMs);
  const caughtUp = published && world.store.transaction(() => catchUp(world.store, published, true));
  return Object.assign(world.open(), { caughtUp });
}

describe("an export refuses", () => {
  test("a folder with rounds that the home lacks, and changes nothing there", async () => {
    const old = quietWorld();
    await playRound(old);
    const backup = old.db.serialize();
    await playRound(old, "b");
    const site = await exportedBy(old);
    const before = site.contents();
    const world = restored(old, backup);
    await expect(exportedBy(world, site)).rejects.toThrow(/would fork the record.*--catch-up/);
    await playRound(world, "c");
    await expect(exportedBy(world, site)).rejects.toThrow(/would fork the record/);
    expect(site.contents()).toEqual(before);
  });

  test("to put a rehearsal over a real site, even one with no play yet", () => {
    const site = exported(snapshot());
    expect(() => site.export(snapshot({ rehearsal: true }))).toThrow("a rehearsal never replaces one");
  });
});

test("stamps that the backup lacks are not dropped, and come back with a catch-up", async () => {
  const { world, site } = await stampedHome();
  const { db, store } = unguardedCopy(world);
  db.exec("DELETE FROM stamps WHERE seq = (SELECT max(seq) FROM stamps)");
  expect(() => exportOf(store, site)).toThrow(/holds the stamp/);
  expect(catchUp(store, verifiedSite("the site", new Folder(site.dir), Infinity), true).notRecovered).toBeNull();
  expect(exportOf(store).contents()).toEqual(site.contents());
});

test.each([
  ["before any play", async () => {}],
  [
    "in the middle of a round",
    (world) => world.during(world.operations.startRound({ market: "a", kind: "regular", wait: false })),
  ],
  ["in the middle of a sweep", (world) => world.during(world.operations.startSweep({ wait: false }))],
])("a backup from %s catches up, publishes the same files, and plays on", async (_, begin) => {
  const old = quietWorld({ orders: "live" });
  await begin(old);
  const backup = old.db.serialize();
  await old.advance(600_000);
  if (!old.store.sweeps.last()) await playSweep(old);
  const { id } = await playRound(old, "b");
  await playRound(old, "c");
  await old.operations.voidRound({ roundId: id, reason: "A leak." });
  await old.operations.voidSweep({ date: "2026-10-12", market: "d", reason: "Unclear." });
  await old.operations.veto({ market: "e", reason: "Unclear." });
  old.config = { ...old.config, rules: { ...old.config.rules, stake: 50 } };
  await old.operations.amend({ reason: "Smaller stakes." });
  await settleFor(old, 3 * day);
  old.list("late");
  await playRound(old, "late");
  const [site, before] = [await exportedBy(old), siteAt()];
  cpSync(site.dir, before.dir, { recursive: true });

  const world = restored(old, backup, site);
  expect(world.caughtUp.notRecovered).toMatch(/order keys and unclaimed winnings.*the bets of 1 void round/);
  const afresh = (await exportedBy(world)).contents();
  const changed = Object.entries(before.contents())
    .filter(([path, text]) => !afresh[path].startsWith(text))
    .map(([path]) => path);
  expect(changed).toEqual(["data/incidents.json", "data/ledger.json", "data/metrics.json"]);
  expect(JSON.parse(afresh["data/metrics.json"]).forecast_accuracy).toEqual(
    before.json("data/metrics.json").forecast_accuracy,
  );
  expect(world.store.incidents.newest(1)).toMatchObject([{ title: "The home was restored from a backup" }]);
  expect(world.store.markets.vetoed()).toEqual(["0xe"]);
  const { runId } = world.store.rounds.newest(1)[0].entries[0];
  expect(world.store.runs.transcript(runId).events).toMatchObject([
    { kind: "note", text: expect.stringMatching(/^filled/) },
  ]);
  await expect(world.operations.unvoidRound({ roundId: id, reason: "Sorry." })).rejects.toThrow(
    "lost with the old home",
  );

  world.list("next");
  expect((await playRound(world, "next")).stakeMicros).toBe(50e6);
  await settleFor(world, 3 * day);
  expect(world.store.rounds.newest(2).map(({ state }) => state)).toEqual(["resolved", "resolved"]);
  expect(await findingsOf(await exportedBy(world, site), { extends: before.dir })).toBe("");
});

test("after a catch-up has renumbered the runs, a withdrawal takes a path, and no number that a file contradicts", async () => {
  const old = quietWorld();
  const backup = old.db.serialize();
  await playRound(old);
  await playSweep(old);
  const { withdraw } = restored(old, backup, await exportedBy(old)).operations;
  const reason = "It holds a key.";
  await expect(withdraw({ run: 1, reason })).rejects.toThrow(
    "run 1 is transcripts/sweep/2026-10-12/ann.txt, which calls itself run 3",
  );
  await expect(withdraw({ run: "transcripts/2/ann.txt", reason })).rejects.toThrow("No run has the transcript");
  expect([
    await withdraw({ run: "https://example.org/bench/transcripts/1/ann.txt", reason }),
    await withdraw({ run: "transcripts/sweep/2026-10-12/bob.txt", reason }),
  ]).toEqual([
    { runId: 3, path: "transcripts/1/ann.txt" },
    { runId: 2, path: "transcripts/sweep/2026-10-12/bob.txt" },
  ]);
});

test("a home that catches up with a site that had aged transcripts and an open sweep still verifies", async () => {
  const old = quietWorld();
  old.config = { ...old.config, publish: { ...old.config.publish, transcriptDays: 1 } };
  await old.operations.pause();
  await old.operations.resume();
  await playRound(old);
  const backup = old.db.serialize();
  await playRound(old, "b");
  await old.advance(2 * day);
  old.list("fresh");
  await old.during(old.operations.startSweep({ wait: false }));
  const world = restored(old, backup, await exportedBy(old));
  const actions = world.store.history.allAudit().map(({ action }) => action);
  expect(actions).toEqual(expect.arrayContaining(["withdraw", "restart"]));
  expect(await findingsOf(await exportedBy(world))).toBe("");
});

test("a catch-up refuses another home's site, and one that does not verify", async () => {
  const [own, other] = [quietWorld(), quietWorld()];
  for (const world of [own, other]) await playRound(world);
  const site = await exportedBy(other);
  expect(() => restored(own, own.db.serialize(), site)).toThrow("is not this backup's own site");
  site.edit("data/rounds.json", (json) => Object.assign(json[0].entries[0], { outcome: "No" }));
  expect(() => restored(other, other.db.serialize(), site)).toThrow("does not verify");
});

test("a cost that the site gives as a lower bound stays one after a catch-up", async () => {
  const old = quietWorld({ keys: ["ann"] });
  const backup = old.db.serialize();
  const usage = { inputTokens: 100, outputTokens: 10, costUsd: 2, isLowerBound: true };
  await old.operations.recordSpending({ uses: [{ agent: "ann", kind: "try", usage }] });
  await old.operations.pause();
  const world = restored(old, backup, await exportedBy(old));
  expect((await world.operations.standings()).spending).toMatchObject([{ ...usage, areTokensLowerBound: true }]);
});

describe("the spending that a catch-up recovers", () => {
  /** From 27 November to 1 December, a sweep at $6 and `rounds` rounds at $1 each day, after a backup. */
  async function lostAtMonthsEnd({ rounds = 1, playsBeforeBackup = true, ending = (_day) => ({}) } = {}) {
    const old = new World({ start: "2026-11-26T07:00:00Z", keys: ["ann"], rules: { max_category_share: 1 } }).open();
    old.agents.checkUsage = { inputTokens: 0, outputTokens: 0, costUsd: 0 };
    let backup = old.db.serialize();
    for (let index = playsBeforeBackup ? 0 : 1; index <= 5; index++) {
      await old.advance(Date.parse("2026-11-26T07:00:00Z") + index * day - old.time.trueMs);
      old.agents.scripts.set("ann", async (turn) => {
        const costUsd = turn.isSweep ? 6 : 1;
        const run = await using({ inputTokens: 1000 * costUsd, outputTokens: 7 * costUsd, costUsd })(turn);
        return { ...run, ...ending(index) };
      });
      for (const id of "abc") old.list(`${id}${index}`);
      await playSweep(old);
      for (const id of "ab".slice(0, rounds)) await playRound(old, `${id}${index}`);
      if (index === 0) backup = old.db.serialize();
    }
    const world = restored(old, backup, await exportedBy(old));
    return [old, world].map((each) => capped(each, 20, 30));
  }

  test.each([
    ["rounds and sweeps", { rounds: 2 }, 8],
    ["sweeps alone", { rounds: 0 }, 6],
    ["all of a home's play", { playsBeforeBackup: false }, 7],
  ])("for %s stays on its own days, and counts once", async (_, options, dayUsd) => {
    const [old, world] = await lostAtMonthsEnd(options);
    const { budget, plan, warnings } = await world.operations.status();
    const spent = { spentUsd: dayUsd, unreportedUsd: 0, isLowerBound: false };
    expect(budget).toMatchObject([spent, spent]);
    expect([plan.sweepUsd, warnings]).toEqual([6, []]);
    const costsOf = async ({ operations }) => ({
      days: (await operations.cost({ by: "day" })).rows.map((row) => [
        row.key,
        row.costUsd,
        row.inputTokens,
        row.outputTokens,
      ]),
      totals: (await operations.standings()).spending.map(({ runs, ...published }) => published),
    });
    expect(await costsOf(world)).toEqual(await costsOf(old));
    expect(world.store.sweeps.get("2026-12-01").runs[0].usage.isApportioned).toBe(true);
  });

  test("is not put on a day that the vendor refused", async () => {
    const refused = {
      exit: "crashed",
      answer: "",
      failure: deadLogin,
      usage: { inputTokens: 0, outputTokens: 0, costUsd: 0 },
    };
    const [, world] = await lostAtMonthsEnd({ rounds: 0, ending: (index) => (index === 5 ? refused : {}) });
    const { rows } = await world.operations.cost({ by: "day" });
    expect(rows.map(({ costUsd }) => costUsd)).toEqual([6, 6, 6, 6, 6, 0]);
  });

  test("stays unknown where no run reported any, and is then estimated", async () => {
    const silent = { usage: { inputTokens: null, outputTokens: null, costUsd: null } };
    const [, world] = await lostAtMonthsEnd({ ending: (index) => (index > 0 ? silent : {}) });
    expect((await world.operations.status()).budget[1]).toMatchObject({ spentUsd: 7, unreportedUsd: 7 });
  });

  test("counts once where release 0.2.0 stored it as one total", async () => {
    const [, world] = await lostAtMonthsEnd();
    world.db.exec(`DROP TRIGGER ended_runs_never_change; UPDATE runs SET cost_usd = NULL WHERE id > 2`);
    const usage = { inputTokens: null, outputTokens: null, costUsd: 35 };
    world.store.otherUsage.add({ agent: "ann", kind: "recovered", atMs: world.time.trueMs, usage });
    expect((await world.operations.status()).budget[1]).toMatchObject({ spentUsd: 35, unreportedUsd: 0 });
  });
});
