import { existsSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { checkStore } from "../../src/engine/store/check-store.js";
import { scratchDir } from "../support/scratch.js";
import { replayHome } from "./replay-home.js";

const failure = (text) => ({ exitCode: 1, stderr: expect.stringContaining(text) });

async function expectDoctorAndBackupToName({ run, json }, damage) {
  const { ok, checks } = await json("doctor");
  expect([ok, checks.at(-1)]).toMatchObject([false, { name: "store", detail: expect.stringContaining(damage) }]);
  const archive = join(scratchDir(), "backup.tar.gz");
  expect(await run("backup", archive)).toMatchObject(failure(damage));
  expect(existsSync(archive)).toBe(false);
}

test.each([
  ["is empty", (file) => truncateSync(file)],
  ["is missing", (file) => rmSync(file)],
])("a store that %s fails every check, and pauses play until the operator resumes", async (loss, lose) => {
  const fixture = replayHome();
  const { home, run, json } = fixture;
  await run("round", "1");
  lose(home.storeFile);
  writeFileSync(`${home.storeFile}-wal`, "the last writes");

  await expectDoctorAndBackupToName(fixture, loss);
  const incident = { title: "The home had lost its store, so play is paused", evidence: expect.stringContaining(loss) };
  expect(await json("status")).toMatchObject({ paused: true, openIncidents: [incident] });
  expect(await run("rounds")).toMatchObject(failure(loss));
  expect(await run("export", "--out", scratchDir())).toMatchObject(failure(loss));

  await run("run", "--background");
  expect(await json("status")).toMatchObject({ engine: "running", paused: true, openIncidents: [incident] });
  expect(await json("rounds")).toEqual([]);
  await expectDoctorAndBackupToName(fixture, loss);
  expect(readdirSync(home.backupsDir).map((name) => readFileSync(join(home.backupsDir, name), "utf8"))).toEqual([
    "the last writes",
  ]);
  expect(await json("resume")).toMatchObject({ paused: false, openIncidents: [] });
});

test("resuming a home that has just lost its store says that a new record begins", async () => {
  const { home, run } = replayHome();
  await run("pause");
  truncateSync(home.storeFile);
  expect(await run("resume")).toMatchObject({ exitCode: 0, stderr: expect.stringContaining("A new record begins") });
});

test("one flipped bit in a seal, a transcript or stored JSON is found and named", async () => {
  const fixture = replayHome();
  const { home, json } = fixture;
  const { date } = await json("sweep");
  checkStore(home.storeFile);
  const db = new Database(home.storeFile);
  const stored = (query) => Buffer.from(db.prepare(query).pluck().get());
  const [events, entry] = ["SELECT events FROM output_parts", "SELECT entry FROM contestants"].map(stored);
  const [sha256, facts] = ["SELECT sha256 FROM seals", "SELECT facts FROM runs"].map(stored);
  // This leaves no stale copy of a row in the file.
  db.exec("VACUUM").close();
  const whole = readFileSync(home.storeFile);
  const flipBit = (content, offset) => {
    const bytes = Buffer.from(whole);
    expect(bytes.includes(content)).toBe(true);
    bytes[bytes.indexOf(content) + offset] ^= 1;
    writeFileSync(home.storeFile, bytes);
  };

  flipBit(events, 20);
  expect(() => checkStore(home.storeFile)).toThrow("the transcript of run 1 cannot be read");
  flipBit(entry, 0);
  expect(() => checkStore(home.storeFile)).toThrow("contestants.entry is not JSON in row 1");
  flipBit(facts, 0);
  expect(() => checkStore(home.storeFile)).toThrow(/runs\.facts is not JSON in row \d/);
  flipBit(sha256, 5);
  expect(() => checkStore(home.storeFile)).toThrow(`the seal of ${date} no longer has its hash`);
  flipBit(Buffer.from(`"previous_sha256"`), 3);
  await expectDoctorAndBackupToName(fixture, `the seal of ${date} no longer has its hash`);
});
