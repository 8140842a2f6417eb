import { randomBytes } from "node:crypto";
import { appendFileSync, cpSync, readdirSync, readFileSync, statfsSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { firstReleaseDir } from "../engine/publish/export/site.js";
import { scratchDir } from "../support/scratch.js";
import { smallDisk } from "../support/small-disk.js";
import { commandsOn, replayHome } from "./replay-home.js";

const megabyte = 1e6;

function fillUntil({ fromOutside }, freeBytes: number) {
  const { bavail, bsize } = statfsSync(fromOutside);
  appendFileSync(join(fromOutside, "filler"), Buffer.alloc(bavail * bsize - freeBytes));
}

test("status, metrics and doctor give the sizes, and warn weeks before the disk is full", async () => {
  const site = scratchDir();
  const { home, run } = replayHome({ toml: `publish.dir = "${site}"` });
  await run("round", "1");
  const disk = await smallDisk(80 * megabyte);
  await disk.inside("cp", "-a", home.dir, disk.dir);
  const pitboss = async (...args) => await disk.pitboss(...args, "--home", join(disk.dir, "home"));
  const status = async () => JSON.parse((await pitboss("status", "--json")).stdout);

  const siteBytes = readdirSync(site, { recursive: true })
    .map((name) => statSync(join(site, name)))
    .reduce((sum, stats) => sum + (stats.isFile() ? stats.size : 0), 0);
  const storeBytes = statSync(home.storeFile).size;
  const { room, warnings, lastBackup } = await status();
  expect({ room, warnings, lastBackup }).toMatchObject({
    room: {
      store: { bytes: storeBytes },
      site: { bytes: siteBytes },
      disks: [{ holds: ["store"] }, { holds: ["site"] }],
    },
    warnings: [],
    lastBackup: null,
  });

  fillUntil(disk, 8 * megabyte + 20.5 * room.store.bytesPerDay);
  const title = "The disk of the store will be full in about 20 days";
  expect((await status()).warnings).toMatchObject([{ severity: "warning", title }]);
  const metrics = (await pitboss("metrics")).stdout;
  expect(metrics).toContain(`pitboss_size_bytes{part="site"} ${siteBytes}\n`);
  expect(metrics).toContain('pitboss_room_seconds{limit="store_disk"} 1728000\n');
  expect((await pitboss("doctor")).stdout).toMatch(new RegExp(`room .*store .*site .*\\(20 days\\).*${title}`, "s"));

  fillUntil(disk, 8 * megabyte + 10.5 * room.store.bytesPerDay);
  const before = readdirSync(disk.fromOutside);
  expect((await pitboss("backup", join(disk.dir, "a.tar.gz"))).stderr).toMatch(
    /no room for .*a\.tar\.gz.*14 days of play/,
  );
  expect(readdirSync(disk.fromOutside)).toEqual(before);
  const archive = join(scratchDir(), "a.tar.gz");
  await pitboss("backup", archive);
  expect((await pitboss("status")).stdout).toMatch(new RegExp(`Last backup +\\d+s ago · ${archive}`));
  expect((await pitboss("metrics")).stdout).toMatch(/^pitboss_last_backup_age_seconds \d/m);

  fillUntil(disk, 5 * megabyte);
  expect((await status()).warnings).toMatchObject([
    { severity: "critical", title: expect.stringContaining("all but full") },
  ]);
});

test("a home of an earlier release has a figure for growth at once, and so has its restored backup", async () => {
  const dir = scratchDir();
  cpSync(join(firstReleaseDir, "home"), dir, { recursive: true });
  const dump = readFileSync(join(dir, "pitboss.sql"), "utf8").replaceAll("{home}", dir);
  new Database(join(dir, "pitboss.db")).exec(dump).close();
  const [upgraded, restored] = [commandsOn(dir), commandsOn(join(scratchDir(), "home"))];
  const archive = join(scratchDir(), "a.tar.gz");
  await upgraded.run("backup", archive);
  await restored.run("restore", archive);
  for (const { json } of [upgraded, restored]) {
    const { room, lastBackup } = await json("status");
    expect(room.store.bytesPerDay).toBeGreaterThan(0);
    expect(room.disks[0].daysLeft).toBeGreaterThan(0);
    expect(lastBackup.file).toBe(archive);
  }
});

test.each([
  ["is too small", 1 * megabyte, "", /no room for \S+a\.tar\.gz: its disk has 1 MB free/],
  ["is read-only", 20 * megabyte, ",ro", /a\.tar\.gz could not be written \(EROFS/],
  ["runs out of inodes", 20 * megabyte, ",nr_inodes=6", /a\.tar\.gz could not be written/],
])("a backup to a disk that %s names its target, and leaves nothing", async (_, bytes, options, message) => {
  const { home, run, json } = replayHome();
  await run("pause");
  writeFileSync(join(home.dir, "photos"), randomBytes(megabyte));
  const disk = await smallDisk(bytes, options);
  const { exitCode, stderr } = await disk.pitboss("backup", join(disk.dir, "a.tar.gz"), "--home", home.dir);
  expect([exitCode, stderr]).toEqual([1, expect.stringMatching(message)]);
  expect(stderr).not.toContain("The store");
  expect(readdirSync(disk.fromOutside)).toEqual([]);
  expect((await json("status")).lastBackup).toBeNull();
});

test("a restore that does not fit names its target, and leaves nothing", async () => {
  const { home, run } = replayHome();
  await run("pause");
  const archive = join(scratchDir(), "a.tar.gz");
  await run("backup", archive);
  // The larger disk takes the files, but not the store's journal.
  for (const spareBytes of [-50_000, 30_000]) {
    const disk = await smallDisk(statSync(home.storeFile).size + spareBytes);
    const { stderr } = await disk.pitboss("restore", archive, "--home", join(disk.dir, "home"));
    expect(stderr).toContain(`could not be restored into ${disk.dir}/home`);
    expect(stderr).not.toContain(".restoring");
    expect(readdirSync(disk.fromOutside)).toEqual([]);
  }
});
