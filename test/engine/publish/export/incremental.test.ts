import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { Refusal } from "../../../../src/contract/failure.js";
import { HelperThread } from "../../../../src/engine/publish/export/threads/helper-thread.js";
import { readSnapshot } from "../../../../src/engine/publish/jobs/read-snapshot.js";
import { seededRandom } from "../../../../src/sandbox/baseline/random.js";
import { keepListing } from "../../../simulation/world/scenes.js";
import { entrant, hour, World } from "../../../simulation/world/world.js";
import { bettor, round, voided } from "../../../support/invented-record.js";
import { scratchDir } from "../../../support/scratch.js";
import { fullRecord, siteAt } from "./site.js";

test.each(["1", "2"])("through any change, an export with a cache equals one without (seed %s)", async (seed) => {
  const random = seededRandom(seed);
  const oneOf = (items) => items[Math.floor(random() * items.length)];
  const world = keepListing(new World({ rules: { bootstrap_resamples: 100 } })).start();
  const { store, operations } = world;
  const [cached, plain, cacheDir] = [siteAt(), siteAt(), scratchDir()];
  const reason = "Spoiled.";
  const anyRound = () => ({ roundId: oneOf(store.rounds.newestIds(9)) ?? 1, reason });
  const anySweep = () => ({ date: oneOf(store.sweeps.newestDates(3)) ?? "2026-10-12", reason });
  const steps = [
    () => world.advance(Math.ceil(random() * 30) * hour),
    () => world.advance(Math.ceil(random() * 30) * hour),
    () => world.advance(hour / 4),
    () => operations.voidRound(anyRound()),
    () => operations.unvoidRound(anyRound()),
    () => operations.voidSweep({ ...anySweep(), agent: oneOf([undefined, "ann"]) }),
    () => operations.unvoidSweep(anySweep()),
    () => {
      world.config = { ...world.config, contestants: ["ann", oneOf(["bob", "cat", "dan"])].map((key) => entrant(key)) };
      return operations.amend({ reason: "Another roster." });
    },
    async () => {
      // These two bear the time of their last change, which would then differ between the folders.
      const path = oneOf(cached.files().filter((each) => !/metrics|leaderboard/.test(each)));
      if (path) rmSync(join(cached.dir, path));
    },
  ];
  await world.advance(7 * hour);
  for (let step = 0; step < 30; step += 1) {
    await oneOf(steps)().catch((error) => {
      if (!(error instanceof Refusal)) throw error;
    });
    const inputs = {
      takenAtMs: world.time.trueMs,
      ruleBook: store.ruleBooks.inForce(),
      roster: store.roster.current(),
    };
    const snapshot = () => readSnapshot(store, { ...inputs, rehearsal: false });
    cached.export(snapshot(), { pages: true, cacheDir });
    plain.export(snapshot(), { pages: true });
    expect(cached.contents()).toEqual(plain.contents());
  }
  world.kill();
  expect(store.sweeps.all().length).toBeGreaterThan(1);
});

test("an export with nothing new reads no round or sweep", () => {
  const [site, record, request] = [siteAt(), fullRecord(), { pages: true, cacheDir: scratchDir() }];
  const { written } = site.export(record, request);
  const unread = { ...record, rounds: null, sweeps: null };
  expect(site.export(unread, request)).toMatchObject({ written: 0, unchanged: written });
});

test("the cache hides no fork, no damaged file and no new publisher, and may itself be damaged", () => {
  const [site, record, request] = [siteAt(), fullRecord(), { pages: true, cacheDir: scratchDir() }];
  site.export(record, request);
  const whole = site.contents();
  for (const path of ["data/forecasts/2026-10-09.json", "data/forecasts/2030-01-01.json"]) {
    site.write(path, "{}");
    expect(() => site.export(record, request)).toThrow(/would fork the record/);
    rmSync(join(site.dir, path));
    site.export(record, request);
  }
  for (const path of ["data/results/2026-10-09.json", "transcripts/2/ann.txt", "rounds/2.html"]) site.write(path, "");
  expect(site.export(record, request).written).toBe(3);
  for (const name of readdirSync(request.cacheDir)) writeFileSync(join(request.cacheDir, name), "damaged");
  expect(site.export(record, request).written).toBe(0);
  expect(site.contents()).toEqual(whole);

  site.export(record, {
    ...request,
    publisher: {
      operator: "Another",
      site: null,
      disclosure: null,
      transcriptDays: null,
      languages: ["en", "tr"],
      source: null,
    },
  });
  expect(site.text("rounds/2.html")).toContain("Run by Another<");
});

test("an export mends a file even if the thread that looks for changes cannot start", () => {
  const [site, record, request] = [siteAt(), fullRecord(), { cacheDir: scratchDir() }];
  site.export(record, request);
  const whole = site.contents();
  site.write("data/results/2026-10-09.json", "");
  const missing = new HelperThread("missing", 60_000).ask(null);
  expect(missing).toThrow(/ENOENT/);
  vi.spyOn(HelperThread.prototype, "ask").mockReturnValueOnce(missing);
  expect(site.export(record, request).written).toBe(1);
  expect(site.contents()).toEqual(whole);
});

test("an export after a change to the rounds reads no sweep, and equals one that reads everything", () => {
  const many = (count: number) =>
    Array.from({ length: count }, (_, index) => round(index + 1, "Yes", [bettor("ann", "Yes", 160)]));
  const rounds = many(201);
  const before = { ...fullRecord(), rounds: rounds.slice(0, 199) };
  const after = { ...before, revision: "later", rounds: rounds.with(149, voided(rounds[149])) };
  const [cached, plain, request] = [siteAt(), siteAt(), { pages: true, cacheDir: scratchDir() }];
  cached.export(before, request);
  cached.export({ ...after, sweeps: null }, request);
  plain.export(after, { pages: true });
  expect(cached.contents()).toEqual(plain.contents());
  expect(cached.text("data/rounds.json")).toBe(JSON.stringify(cached.json("data/rounds.json"), null, 1));
  expect(cached.json("data/rounds.json").map(({ round_id }) => round_id)).toEqual(rounds.map(({ id }) => id).reverse());
});
