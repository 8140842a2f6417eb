import { mkdirSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { roomOf } from "../../../../src/engine/play/room/room.js";
import { measureSite } from "../../../../src/engine/publish/jobs/measure-site.js";
import { formatBytes } from "../../../../src/text/format.js";
import { keepListing, playRound, playSweep, quietWorld } from "../../../simulation/world/scenes.js";
import { day, hour, World } from "../../../simulation/world/world.js";
import { scratchDir } from "../../../support/scratch.js";

const megabyte = 1e6;

/** A home that plays two rounds and a sweep a day, beside a site on GitHub whose size the test sets. */
function homeWithSite() {
  const dir = scratchDir();
  mkdirSync(join(dir, "data"));
  for (const name of ["data/methodology.json", ".nojekyll", "bulk"]) writeFileSync(join(dir, name), "");
  const rules = { max_category_share: 1, rounds_per_day: 2, high_stakes_friday: false };
  const world = keepListing(new World({ pollMs: hour, rules }));
  world.config = { ...world.config, publish: { ...world.config.publish, dir } };
  world.start();
  async function playDays(...megabytes: number[]) {
    for (const size of megabytes) {
      await world.advance(hour);
      truncateSync(join(dir, "bulk"), size * megabyte);
      await world.advance(23 * hour);
    }
    return world.operations.status();
  }
  return { world, playDays };
}

const roomAlerts = ({ outside }) =>
  outside.alerts.filter(({ title }) => title.includes("GitHub")).map(({ severity, title }) => `${severity}: ${title}`);

test("growth follows the recent days, and neither a jump nor a pause changes it", async () => {
  const { world, playDays } = homeWithSite();
  expect((await world.operations.status()).room.store.bytesPerDay).toBeNull();
  await playDays(1, 2, 3, 4, 5, 6, 7, 8);
  const { room } = await playDays(13, 18, 23, 300, 305, 100, 105, 110);
  expect(room.site).toEqual({ bytes: 110 * megabyte, bytesPerDay: 5 * megabyte });
  expect(room.githubPages).toEqual({ freeBytes: 890 * megabyte, daysLeft: 178 });

  await world.operations.pause();
  await world.advance(20 * day);
  expect((await world.operations.status()).room.site).toEqual(room.site);
  expect(world.surprises).toEqual([]);
});

test("the store's growth is near what a day adds to its file", async () => {
  const { world, playDays } = homeWithSite();
  await playDays(0, 0);
  const before = world.db.serialize().length;
  const { room } = await playDays(0, 0, 0, 0, 0, 0, 0, 0);
  expect(room.store.bytes).toBe(world.db.serialize().length);
  const perDay = (room.store.bytes - before) / 8;
  expect(Math.abs(room.store.bytesPerDay / perDay - 1)).toBeLessThan(0.35);
});

test("GitHub Pages' limit is a warning six weeks ahead, once however it wobbles, and critical in the last week", async () => {
  const { world, playDays } = homeWithSite();
  await playDays(10, 20, 30, 40, 50, 60);
  expect((await playDays(570)).warnings).toEqual([]);
  await playDays(580, 590, 560, 570, 580, 590);
  expect(roomAlerts(world)).toEqual([expect.stringMatching(/^warning: The site will pass .* in about 41 days$/)]);
  await playDays(600, 610, 950);
  expect(roomAlerts(world).slice(1)).toEqual([expect.stringMatching(/^critical: .* in about 5 days$/)]);
  expect((await playDays(1001)).warnings).toMatchObject([
    { title: "The site has reached GitHub Pages' limit", detail: expect.stringContaining("transcript_days") },
  ]);
  expect((await playDays(100)).warnings).toEqual([]);
});

test.each([
  // The site has 600 MB and 10 days of play, and each day adds 50 MB of transcripts and 10 MB besides.
  [null, 60, 6],
  [30, 60, 6],
  // Five more days take 300 MB, and the last 100 MB take ten.
  [15, 60, 15],
  [5, 10, 40],
])(
  "with transcript_days = %s the site grows by %d MB a day, and has %d days left",
  async (transcriptDays, perDay, daysLeft) => {
    const { world } = homeWithSite();
    await world.advance(10 * day - hour);
    const { dir } = world.config.publish;
    const runs = world.store.sizes.runs();
    expect(runs).toBe(60);
    const site = { dir, bytes: 600 * megabyte, transcriptBytes: 500 * megabyte, diskBytes: 0, isOnGitHub: true };
    world.store.facts.set("sizes", [{ date: "2026-10-21", runs, storeBytes: 0, site }]);
    const room = roomOf(world.store, { dir, transcriptDays });
    expect([room.site.bytesPerDay, room.githubPages.daysLeft]).toEqual([perDay * megabyte, daysLeft]);
  },
);

test("with no reading, growth is the whole record's bytes for each run, times a day's runs", async () => {
  const world = quietWorld();
  await playSweep(world);
  await playRound(world, "a");
  await world.advance(day);
  await playRound(world, "b");
  world.db.exec("DELETE FROM facts WHERE name = 'sizes'");
  const { bytes, bytesPerDay } = roomOf(world.store, world.config.publish).store;
  expect(bytesPerDay).toBe(Math.round((bytes / 6) * 4));
});

test.each([
  ["nothing", "notes.txt", "", null, false],
  ["a remote elsewhere", ".git/config", "\turl = git@example.org:you/site.git\n", "https://example.org", false],
  ["a remote on GitHub", ".git/config", "\turl = git@github.com:you/site.git\n", null, true],
  ["a custom domain", "CNAME", "", null, true],
  ["its address", "notes.txt", "", "https://you.github.io/site", true],
])(
  "a site's size leaves out git's files, and %s says whether it is on GitHub",
  (_, file, text, address, isOnGitHub) => {
    const dir = scratchDir();
    expect(measureSite(dir, address)).toBeNull();
    for (const folder of ["data", ".git", "transcripts"]) mkdirSync(join(dir, folder));
    writeFileSync(join(dir, "data/methodology.json"), "x".repeat(700));
    writeFileSync(join(dir, "transcripts/ann.txt"), "x".repeat(300));
    writeFileSync(join(dir, ".git/pack"), crypto.getRandomValues(Buffer.alloc(60_000)));
    writeFileSync(join(dir, file), text);
    const size = measureSite(dir, address);
    expect(size).toMatchObject({ bytes: 1000, transcriptBytes: 300, isOnGitHub });
    expect(size.diskBytes).toBeGreaterThan(60_000);
  },
);

test("sizes are written in powers of 1,000", () => {
  expect([0, 999, 4096, 999_999, 1.25e9].map(formatBytes)).toEqual(["0 B", "999 B", "4.1 kB", "1 MB", "1.25 GB"]);
});
