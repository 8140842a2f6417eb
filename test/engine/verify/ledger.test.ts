import { createHash } from "node:crypto";
import { cpSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { dateOf } from "../../../src/contract/units.js";
import { playRound, playSweep, quietWorld } from "../../simulation/world/scenes.js";
import { day, hour, minute } from "../../simulation/world/world.js";
import { siteAt } from "../publish/export/site.js";
import { check, findingsOf } from "./check.js";
import { exportOf, mondayMs, rebuildLedger, stampedHome, unguardedCopy } from "./stamped-home.js";

let home: Awaited<ReturnType<typeof stampedHome>>;
beforeAll(async () => {
  home = await stampedHome();
});

const index = "data/ledger.json";
const sha256 = (text: string) => createHash("sha256").update(text).digest("hex");
const linesOf = (site) => site.json(index).files.flatMap((path) => site.text(path).trimEnd().split("\n"));

function copy() {
  const site = siteAt();
  cpSync(home.site.dir, site.dir, { recursive: true });
  return site;
}

async function exportedBy(world, site = siteAt()) {
  await world.operations.exportSite(site);
  return site;
}

test("each line names the hash of the one before, and the head is the last", () => {
  const texts = linesOf(home.site);
  for (const [place, text] of texts.entries()) {
    expect(JSON.parse(text)).toMatchObject({ seq: place + 1, prev: place === 0 ? null : sha256(texts[place - 1]) });
  }
  expect(home.site.json(index).head).toEqual({ seq: texts.length, sha256: sha256(texts.at(-1)) });
  const seals = texts.map((text) => JSON.parse(text)).filter(({ type }) => type === "seal");
  expect(seals.map((line) => line.sha256)).toEqual(
    seals.map(({ date }) => sha256(home.site.text(`data/forecasts/${date}.json`))),
  );
});

test("--sha256 takes the hash of any line", async () => {
  expect(await findingsOf(home.site, { sha256: sha256(linesOf(home.site)[9]) })).toBe("");
  expect(await findingsOf(home.site, { sha256: ["0".repeat(64), sha256(linesOf(home.site)[9])] })).toContain("000000");
});

test("a void withdraws a round's picks and their salt, the ledger never had them, and its reversal brings both back", async () => {
  const world = quietWorld();
  await playRound(world);
  const [before, site] = [await exportedBy(world), await exportedBy(world)];
  const [{ salt }] = site.json("data/rounds.json");
  expect(salt).toMatch(/^[0-9a-f]{32}$/);
  await world.operations.voidRound({ roundId: 1, reason: "Half a pair: \ud83d" });
  await exportedBy(world, site);
  expect(Object.values(site.contents()).join()).not.toMatch(new RegExp(`${salt}|A hunch`));
  expect(await findingsOf(site, { extends: before.dir })).toBe("");

  await world.operations.unvoidRound({ roundId: 1, reason: "A mistake." });
  const after = await exportedBy(world);
  expect(after.json("data/rounds.json")[0].salt).toBe(salt);
  expect(await findingsOf(after, { extends: site.dir })).toBe("");
  expect(await findingsOf(site, { extends: after.dir })).toMatch(/the ledger was cut short/);
});

test("play is judged by the rules and the roster of its own time", async () => {
  const world = quietWorld({ seasons: ["2026-10-09"] });
  await playRound(world);
  const { rules, contestants } = world.config;
  world.config = {
    ...world.config,
    rules: { ...rules, stake: 50 },
    contestants: [...contestants, { ...contestants[0], key: "cy" }],
    seasons: ["2026-10-09", "2027-01-01"],
  };
  await world.operations.amend({ reason: "Smaller stakes." });
  await world.operations.veto({ market: "c", reason: "Unclear." });
  await playRound(world, "b", "summoned");
  await playSweep(world);
  const site = await exportedBy(world);
  expect(await findingsOf(site)).toBe("");
  expect(linesOf(site).map((text) => JSON.parse(text).type)).toEqual(
    expect.arrayContaining(["rules", "seasons", "roster", "change", "veto"]),
  );
  const sources = site.json("data/methodology.json").changelog.map(({ source }) => source);
  expect(sources).toEqual([...Array(7).fill("methodology"), "home", "home", "home"]);
});

describe("a change to one file fails", () => {
  const ledgerFile = () => home.site.json(index).files[0];
  const inLedger = (change) => (site) => site.write(ledgerFile(), change(site.text(ledgerFile())));
  const firstStamp = () => home.site.json(index).stamps[0];
  test.each([
    ["chain is broken", inLedger((text) => text.replace('"stake":100', '"stake":100 '))],
    ["has seq 3, where 2 should be", inLedger((text) => text.replace(/\n.*/, ""))],
    ["does not end with a whole line", inLedger((text) => text.slice(0, -1))],
    ["CRLF line ends", inLedger((text) => text.replaceAll("\n", "\r\n"))],
    ["nested more than 16 deep", inLedger((text) => `${"[".repeat(99)}\n${text}`)],
    [
      "repeats a key",
      (site) => site.write("data/rounds.json", site.text("data/rounds.json").replace('"pnl":', '"pnl": 999, "pnl":')),
    ],
    [
      "corrected_on",
      (site) => site.edit("data/methodology.json", (json) => Object.assign(json, { corrected_on: "2026-01-01" })),
    ],
    ["data/ledger.json is missing", (site) => rmSync(join(site.dir, index))],
    [
      "its head is not the ledger's last line",
      (site) => site.edit(index, (json) => Object.assign(json.head, { seq: 3 })),
    ],
    ["files[0]", (site) => site.edit(index, (json) => json.files.unshift("../../etc/hostname"))],
    ["2099-01.jsonl is not in data/ledger.json", (site) => site.write("data/ledger/2099-01.jsonl", "")],
    ["gives another", (site) => site.edit(index, (json) => Object.assign(json.stamps[0], { time: 5 }))],
    [
      "stamps something else",
      (site) => cpSync(join(site.dir, site.json(index).stamps[1].file), join(site.dir, firstStamp().file)),
    ],
    ["over the limit of 65536", (site) => site.write(firstStamp().file, Buffer.alloc(70_000))],
    [".tsr is missing", (site) => rmSync(join(site.dir, firstStamp().file))],
    [
      "entries_sha256",
      (site) => site.edit("data/rounds.json", (json) => Object.assign(json[0].entries[0], { rationale: "I knew it." })),
    ],
    [
      "details_sha256",
      (site) =>
        site.edit(`data/results/${dateOf(mondayMs)}.json`, (json) => Object.assign(json.markets[0], { category: "x" })),
    ],
    [
      "marked resolved_before_seal",
      (site) =>
        site.edit(`data/results/${dateOf(mondayMs)}.json`, (json) =>
          Object.assign(json.markets[0], { resolved_before_seal: true }),
        ),
    ],
    [
      "the changelog is not the methodology's",
      (site) => site.edit("data/methodology.json", (json) => json.changelog.pop()),
    ],
  ])("with: %s", async (words, spoil) => {
    const site = copy();
    spoil(site);
    expect(await findingsOf(site)).toContain(words);
  });

  test("with any byte of a line changed, and no changed reply crashes it", async () => {
    const site = copy();
    const { files, stamps } = site.json(index);
    const paths = fc.oneof(fc.constantFrom(...files), fc.constantFrom(...stamps.map(({ file }) => file)));
    const property = fc.asyncProperty(
      paths,
      fc.noBias(fc.nat()),
      fc.integer({ min: 1, max: 255 }),
      async (path, at, flip) => {
        const original = readFileSync(join(site.dir, path));
        const bytes = Buffer.from(original);
        bytes[at % bytes.length] ^= flip;
        site.write(path, bytes);
        const { ok, discrepancies } = await check(site, { roots: home.roots });
        site.write(path, original);
        if (path.endsWith("jsonl")) expect(ok).toBe(false);
        for (const discrepancy of discrepancies) expect(discrepancy).toMatch(/data\/|ledger/);
      },
    );
    await fc.assert(property, { seed: 4, numRuns: 40 });
  });
});

describe("stamps", () => {
  test("of unknown root are unchecked, which is a fault only if stamps are required", async () => {
    const verification = await check(home.site);
    expect(verification).toMatchObject({ ok: true, stamps: { checked: 0, unchecked: 24, forecasts: { stamped: 0 } } });
    expect(verification.takenOnTrust.join()).toMatch(
      /forecasts \(96\) and bets \(40\) with no earlier stamp.*unknown root, which are unchecked \(24, by ours\)/,
    );
    expect(await findingsOf(home.site, { requireStamps: true })).toContain(
      "round 1: 2 of its 2 bets have no stamp from before their market's close and result",
    );
  });

  test("are required only from --since on", async () => {
    const late = unguardedCopy(home.world);
    late.db.exec(`DELETE FROM stamps WHERE time_ms < ${mondayMs + day}`);
    const site = exportOf(late.store);
    const options = { roots: home.roots, requireStamps: true };
    expect(await check(site, options)).toMatchObject({
      ok: false,
      stamps: { forecasts: { stamped: 72 }, bets: { stamped: 30 } },
    });
    expect(await findingsOf(site, { ...options, since: dateOf(mondayMs + day) })).toBe("");
    expect(await findingsOf(site, { extends: home.site.dir })).toContain("was dropped or replaced");
  });

  test("do not count for a result that they cover, however late it is dated", async () => {
    const postdated = unguardedCopy(home.world);
    postdated.db.exec(
      `DELETE FROM stamps; UPDATE markets SET result = json_set(result, '$.resolvedAtMs', ${mondayMs + 9 * day})`,
    );
    rebuildLedger(postdated, home.authority);
    expect((await check(exportOf(postdated.store), { roots: home.roots })).stamps).toMatchObject({
      checked: 1,
      forecasts: { stamped: 0 },
    });
  });

  test("and the venue leave only the rest on trust", async () => {
    const { takenOnTrust } = await check(home.site, { roots: home.roots, venue: home.replayFile });
    expect(takenOnTrust.join("\n")).not.toMatch(/each market's result|no earlier stamp|unknown root|afterwards/);
    expect(takenOnTrust.join("\n")).toMatch(/prices and asks.*revoked.*nothing followed line.*transcripts/s);
  });
});

describe("a date in the future", () => {
  test("fails", async () => {
    expect(await findingsOf(home.site, { nowMs: mondayMs + 3 * day })).toMatch(/\(seal\) is dated .*only a rehearsal/);
  });

  test("fails for ever if a stamp shows it", async () => {
    const early = unguardedCopy(home.world);
    const head = early.store.ledger.head();
    const { reply, timeMs } = home.authority.stampAt(head.text, mondayMs + day);
    early.store.stamps.add({ seq: head.seq, authority: "other", timeMs }, reply);
    expect(await findingsOf(exportOf(early.store), { roots: home.roots })).toContain("after its own stamp");
  });

  test("is not excused by an incident that play has left behind", async () => {
    const copied = unguardedCopy(home.world);
    const text = { cause: "engine", title: "", what: "", fix: "", round_id: null };
    rebuildLedger(copied, home.authority, (lines) => [
      { type: "incident", at: 4e9, id: 1, subject: "clock", ...text },
      ...lines,
    ]);
    expect(await findingsOf(exportOf(copied.store), { nowMs: mondayMs + 3 * day })).toMatch(/\(seal\) is dated/);
  });

  test("from a clock that ran ahead unseen is put down to it by an incident", async () => {
    const world = quietWorld();
    await playRound(world);
    world.time.wallErrorMs = 400 * day;
    await world.operations.pause();
    world.time.wallErrorMs = 0;
    await world.start().advance(hour + minute);
    const verification = await check(await exportedBy(world), { nowMs: world.time.trueMs });
    expect(verification.discrepancies).toEqual([]);
    expect(verification.takenOnTrust.join()).toContain("the lines dated in the future (1)");
    expect(world.store.incidents.all()).toMatchObject([{ title: "The system clock ran ahead" }]);
  });
});

test("--extends notices a changed transcript", async () => {
  const site = copy();
  site.write("transcripts/1/ann.txt", `${site.text("transcripts/1/ann.txt")}More.`);
  expect(await findingsOf(site, { extends: home.site.dir })).toMatch(
    /^transcripts.1.ann.txt does not have the hash .*\nsince the older export, transcripts.1.ann.txt was changed$/,
  );
});
