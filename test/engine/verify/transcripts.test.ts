import { createHash } from "node:crypto";
import { cpSync, mkdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import Database from "better-sqlite3";
import { beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { Folder } from "../../../src/engine/base/folder.js";
import { differingPages } from "../../../src/engine/publish/export/pages.js";
import { catchUp } from "../../../src/engine/publish/restore/catch-up.js";
import { verifiedSite } from "../../../src/engine/publish/restore/published-site.js";
import { TranscriptFrames } from "../../../src/engine/store/transcript-frames.js";
import { withdrawalsIn } from "../../../src/record/transcripts/removals.js";
import { playRound, playSweep, quietWorld } from "../../simulation/world/scenes.js";
import { day, hour, World } from "../../simulation/world/world.js";
import { TimestampAuthority } from "../../support/servers/timestamp-authority.js";
import { secondReleaseDir, siteAt } from "../publish/export/site.js";
import { check, findingsOf } from "./check.js";
import { serve } from "./served-site.js";
import { exportOf, rebuildLedger, unguardedCopy } from "./stamped-home.js";

const [ann, bob, swept] = ["transcripts/1/ann.txt", "transcripts/1/bob.txt", "transcripts/sweep/2026-10-12/ann.txt"];
const reason = "It holds a secret.";

async function exportedBy(world: World, site = siteAt()) {
  await world.operations.exportSite({ dir: site.dir, pages: true });
  return site;
}

function copyOf({ dir }) {
  const copy = siteAt();
  cpSync(dir, copy.dir, { recursive: true });
  return copy;
}

function add(site, path: string) {
  mkdirSync(dirname(join(site.dir, path)), { recursive: true });
  site.write(path, "Added.");
}

function keepFor(world: World, transcriptDays: number | null) {
  world.config = { ...world.config, publish: { ...world.config.publish, transcriptDays } };
  return world.operations.rules();
}

const transcriptsIn = (site) => site.files().filter((path) => /^transcripts\/.*\.txt$/.test(path));
const linesIn = (site) =>
  site.json("data/ledger.json").files.flatMap((file) =>
    site
      .text(file)
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  );

async function expectWhole(site, options = {}) {
  expect(await findingsOf(site, options)).toBe("");
  expect(differingPages(site.dir)).toEqual([]);
  const pages = site.files().filter((path) => path.endsWith(".html"));
  const links = pages.flatMap((page) =>
    [...site.text(page).matchAll(/href="[./]*(transcripts\/[^"]+)"/g)].map(([, path]) => path),
  );
  expect([...new Set(links)].sort()).toEqual(site.files().filter((path) => path.startsWith("transcripts/")));
}

describe("with a sweep, a round, a void round and a withdrawal", () => {
  let [world, honest, beforeVoid] = [];
  beforeAll(async () => {
    world = quietWorld();
    await playRound(world);
    await playRound(world, "b");
    await playSweep(world);
    beforeVoid = await exportedBy(world);
    await world.operations.voidRound({ roundId: 2, reason });
    await world.operations.withdraw({ run: 6, reason });
    honest = await exportedBy(world);
  });

  test("the ledger has the SHA-256 of each file as it is published", async () => {
    const hashes = linesIn(honest)
      .flatMap(({ transcripts }) => transcripts ?? [])
      .map(({ sha256 }) => sha256);
    expect(hashes).toEqual(
      transcriptsIn(beforeVoid).map((path) => createHash("sha256").update(beforeVoid.text(path)).digest("hex")),
    );
    expect(await check(honest, { extends: beforeVoid.dir })).toMatchObject({
      ok: true,
      transcripts: { hashed: 3, unhashed: 0, withdrawn: 1, aged: 0, missing: 0 },
    });
  });

  test("a hidden transcript has 128 random bits that no public file has", async () => {
    const markIn = (site) => /\(([0-9a-f]{32})\)\n$/.exec(site.text("transcripts/2/ann.txt"))[1];
    expect(JSON.stringify(honest.contents())).not.toContain(markIn(beforeVoid));
    const twin = quietWorld();
    for (const market of "ab") await playRound(twin, market);
    expect(markIn(await exportedBy(twin))).not.toBe(markIn(beforeVoid));
  });

  function swap(site) {
    site.write(ann, honest.text(bob));
    site.write(bob, honest.text(ann));
  }

  test.each([
    [
      "two swapped",
      swap,
      /^transcripts.1.ann.txt does not have the hash in ledger line \d+\ntranscripts.1.bob.txt does not/,
    ],
    [
      "one emptied",
      (site) => site.write(swept, ""),
      /^transcripts.sweep.*ann.txt does not have the hash in ledger line \d+$/,
    ],
    ["one deleted", (site) => rmSync(join(site.dir, ann)), /^transcripts.1.ann.txt is missing$/],
    ["one added to a void round", (site) => add(site, "transcripts/2/ann.txt"), /belongs to a running or void round$/],
    [
      "a withdrawn one put back",
      (site) => add(site, swept.replace("ann", "bob")),
      /was withdrawn, but is still there$/,
    ],
    [
      "an age that is not the stated one",
      (site) => site.edit("data/methodology.json", (json) => Object.assign(json, { transcripts_since: 1 })),
      /transcripts_since is not transcript_days before/,
    ],
  ])("%s fails, from a folder and from an address", async (_, forge, discrepancy) => {
    const site = copyOf(honest);
    forge(site);
    expect(await findingsOf(site)).toMatch(discrepancy);
    expect(await findingsOf((await serve(site)).url)).toMatch(discrepancy);
  });

  test.each(["transcripts/1/cat.txt", "transcripts/sweep/2026-10-13/ann.txt"])(
    "%s added to a folder fails",
    async (path) => {
      const site = copyOf(honest);
      add(site, path);
      expect(await findingsOf(site)).toBe(`${path} is the transcript of no published run`);
    },
  );

  test("a clone whose line ends git has converted verifies", async () => {
    const site = copyOf(honest);
    site.write(ann, site.text(ann).replaceAll("\n", "\r\n"));
    expect(await findingsOf(site)).toBe("");
  });

  test.each([
    [
      "hashes that stop",
      (line) => (line.type === "seal" ? { ...line, transcripts: null } : line),
      /has no hash in ledger line/,
    ],
    [
      "a withdrawal with no incident",
      (line) => (line.subject?.startsWith("withdrawal") ? { ...line, subject: "other" } : line),
      /withdrawal. has no incident/,
    ],
  ])("a ledger that is rebuilt with %s fails", async (_, change, discrepancy) => {
    const copy = unguardedCopy(world);
    rebuildLedger(copy, new TimestampAuthority(), (lines) => lines.map(change));
    expect(await findingsOf(exportOf(copy.store))).toMatch(discrepancy);
  });

  test("output that comes after a play's end changes no transcript", () => {
    const { store } = unguardedCopy(world);
    store.runs.appendOutput(1, [{ kind: "note", text: "Late.", offsetMs: 0 }]);
    expect(exportOf(store).text(ann)).toBe(honest.text(ann));
  });
});

test("the transcripts of an older release are said to have no hash", async () => {
  const site = siteAt(join(secondReleaseDir, "site"));
  const { ok, transcripts, takenOnTrust } = await check(site);
  expect({ ok, transcripts }).toMatchObject({
    ok: true,
    transcripts: { hashed: 0, unhashed: transcriptsIn(site).length },
  });
  expect(takenOnTrust.join()).toContain("the transcripts with no hash");
});

describe("a withdrawal", () => {
  test("deletes the file, says so on its page and in an incident, and changes no score", async () => {
    const world = quietWorld();
    await playRound(world);
    await playSweep(world);
    const site = await exportedBy(world);
    const before = copyOf(site);
    expect(await world.operations.withdraw({ run: 1, reason })).toEqual({ runId: 1, path: ann });
    await world.operations.withdraw({ run: 3, reason });
    await expectWhole(await exportedBy(world, site), { extends: before.dir });
    expect(transcriptsIn(site)).toEqual([bob, swept.replace("ann", "bob")]);
    for (const page of ["rounds/1.html", "sweeps/2026-10-12.html"])
      expect(site.text(page)).toContain("Transcript withdrawn");
    expect(site.text("transcripts/1/ann.html")).toContain('incidents/2026-10.html#incident-1"');
    expect(site.json("data/incidents.json")).toMatchObject([
      { cause: "operator", what: reason, round_id: 1 },
      { round_id: null },
    ]);
    for (const path of ["data/rounds.json", "data/results/2026-10-12.json"])
      expect(site.text(path)).toBe(before.text(path));
    expect(world.store.runs.transcript(1).events).not.toEqual([]);

    await expect(world.operations.withdraw({ run: 1, reason })).rejects.toThrow("already withdrawn");
    await expect(world.operations.withdraw({ run: 9, reason })).rejects.toThrow("There is no run 9.");
    await expect(world.operations.withdraw({ run: 2, reason: " " })).rejects.toThrow("Give a reason");
  });

  test("holds from before a play's end, and through a void and its reversal", async () => {
    const world = quietWorld();
    await world.during(world.operations.startRound({ market: "a", kind: "regular", wait: false }));
    await world.operations.withdraw({ run: 1, reason });
    await expectWhole(await exportedBy(world));
    await world.advance(hour);
    await world.during(world.operations.startSweep({ wait: false }));
    await world.operations.withdraw({ run: 3, reason });
    await world.advance(hour);
    await world.operations.voidRound({ roundId: 1, reason });
    await world.operations.unvoidRound({ roundId: 1, reason });
    const site = await exportedBy(world);
    await expectWhole(site);
    expect(transcriptsIn(site)).toEqual([bob, swept.replace("ann", "bob")]);
  });

  test("does not pass to the run that takes its place when a sweep starts afresh", () => {
    const withdrawals = [ann, swept].map((subject) => ({ action: "withdraw", subject }));
    expect([...withdrawalsIn([...withdrawals, { action: "restart", subject: "sweep of 2026-10-12" }])]).toEqual([ann]);
  });
});

describe("transcript_days", () => {
  async function playAgain(world: World, market: string, afterMs: number) {
    await world.advance(afterMs);
    world.list(market);
    await playRound(world, market);
  }

  test("counts from the ledger's head, and what has left comes back with a longer age", async () => {
    const world = quietWorld();
    await keepFor(world, 2);
    await playRound(world);
    await playSweep(world);
    await playAgain(world, "x", 2 * day - hour);
    await world.advance(2 * hour);
    const site = await exportedBy(world);
    const before = copyOf(site);
    expect(transcriptsIn(site)).toHaveLength(6);

    await playAgain(world, "y", 0);
    await expectWhole(await exportedBy(world, site), { extends: before.dir });
    expect(transcriptsIn(site).join(" ")).toBe(
      "transcripts/2/ann.txt transcripts/2/bob.txt transcripts/3/ann.txt transcripts/3/bob.txt",
    );
    expect(site.json("data/methodology.json").transcript_days).toBe(2);
    expect(site.text("rounds/1.html")).toContain('methodology.html#transcripts">Transcript aged out');
    expect(site.text("methodology.html")).toContain('id="transcripts">Transcripts stay on the site for 2 days.');
    const spoilt = copyOf(site);
    rmSync(join(spoilt.dir, "transcripts/2/ann.txt"));
    expect((await check((await serve(spoilt)).url)).transcripts).toEqual({
      hashed: 3,
      unhashed: 0,
      withdrawn: 0,
      aged: 4,
      missing: 1,
    });

    await keepFor(world, null);
    await expectWhole(await exportedBy(world, site));
    expect(site.text(swept)).toBe(before.text(swept));
  });

  test("a catch-up keeps withdrawals, and withdraws what neither the backup nor the site has", async () => {
    const old = quietWorld();
    await keepFor(old, 1);
    await playRound(old);
    const backup = old.db.serialize();
    await playRound(old, "b");
    await playAgain(old, "x", 2 * day);
    for (const runId of [1, 5]) await old.operations.withdraw({ run: runId, reason });
    const site = await exportedBy(old);

    const world = new World({ db: new Database(backup), start: new Date(old.time.trueMs).toISOString() });
    const published = verifiedSite("the site", new Folder(site.dir), world.time.trueMs);
    const { notRecovered } = world.store.transaction(() => catchUp(world.store, published));
    expect(notRecovered).toContain("2 transcripts that had left the site");
    const afresh = await exportedBy(world.open());
    await expectWhole(afresh, { extends: site.dir });
    expect(transcriptsIn(afresh)).toEqual([bob, "transcripts/3/bob.txt"]);
  });
});

test("output that is stored after a transcript was hashed ahead is in the hash all the same", async () => {
  const world = quietWorld();
  const { hashAhead } = TranscriptFrames.prototype;
  const spy = vi.spyOn(TranscriptFrames.prototype, "hashAhead").mockImplementation(function (play, run) {
    const chars = hashAhead.call(this, play, run);
    world.store.runs.appendOutput(run.runId, [{ kind: "note", text: "a late note", offsetMs: 0 }]);
    return chars;
  });
  onTestFinished(() => spy.mockRestore());
  await playRound(world);
  const site = siteAt();
  await world.operations.exportSite(site);
  expect([site.text("transcripts/1/ann.txt").includes("a late note"), await findingsOf(site)]).toEqual([true, ""]);
});
