import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { homeAt } from "../../../src/engine/base/home.js";
import { checkStore } from "../../../src/engine/store/check-store.js";
import { connectToRead, connectToWrite } from "../../../src/engine/store/connect.js";
import { lockHome } from "../../../src/engine/store/lock.js";
import { migrations } from "../../../src/engine/store/migrations.js";
import { storeOn } from "../../../src/engine/store/store.js";
import { playRound, playSweep, quietWorld, settleFor } from "../../simulation/world/scenes.js";
import { scratchDir } from "../../support/scratch.js";

function pausedHome() {
  const home = homeAt(scratchDir());
  const store = storeOn(connectToWrite(home.storeFile, home.backupsDir));
  store.facts.set("paused", true);
  store.close();
  return home;
}

test("a home has one lock, which is free again once released", () => {
  const home = homeAt(scratchDir());
  const unlock = lockHome(home);
  expect(() => lockHome(home)).toThrow(/already running/);
  unlock();
  lockHome(home)();
});

test("a migration is preceded by a backup, and an older Pitboss then refuses the store", () => {
  const home = pausedHome();
  connectToWrite(home.storeFile, home.backupsDir, [...migrations, "CREATE TABLE later (x)"]).close();
  const [copy = ""] = readdirSync(home.backupsDir);
  expect(storeOn(connectToRead(join(home.backupsDir, copy))).facts.get("paused")).toBe(true);
  const before = readFileSync(home.storeFile);
  expect(() => connectToWrite(home.storeFile, home.backupsDir)).toThrow(/written by a newer Pitboss/);
  expect(() => connectToRead(home.storeFile)).toThrow(/written by a newer Pitboss/);
  expect(readFileSync(home.storeFile).equals(before)).toBe(true);
});

test("a migration that fails changes nothing", () => {
  const home = pausedHome();
  expect(() =>
    connectToWrite(home.storeFile, home.backupsDir, [...migrations, "DELETE FROM facts; nonsense"]),
  ).toThrow();
  expect(storeOn(connectToRead(home.storeFile)).facts.get("paused")).toBe(true);
});

test("a file that is not a store is refused and left as it is", () => {
  const home = homeAt(scratchDir());
  writeFileSync(home.storeFile, "notes ".repeat(200));
  expect(() => connectToWrite(home.storeFile, home.backupsDir)).toThrow(/is damaged.*pitboss restore/);
  expect(readFileSync(home.storeFile, "utf8")).toBe("notes ".repeat(200));

  const other = join(home.dir, "other.db");
  new Database(other).exec("CREATE TABLE recipes (name)").close();
  expect(() => connectToWrite(other, home.backupsDir)).toThrow(/is not a Pitboss store/);
});

test("damage deep in the file is found by the full check", () => {
  const home = pausedHome();
  const bytes = readFileSync(home.storeFile);
  writeFileSync(home.storeFile, bytes.fill(0xff, 8 * 4096, 9 * 4096));
  expect(() => checkStore(home.storeFile)).toThrow(/is damaged/);
});

test("a store that another program has locked says so, and works again afterwards", () => {
  const home = pausedHome();
  const store = storeOn(connectToWrite(home.storeFile, home.backupsDir));
  const other = new Database(home.storeFile).exec("BEGIN IMMEDIATE");
  expect(() => store.facts.set("paused", false)).toThrow(/locked by another program/);
  other.close();
  store.facts.set("paused", false);
  expect(store.facts.get("paused")).toBe(false);
});

test("a store that cannot grow says so, and keeps none of the transaction", () => {
  const home = pausedHome();
  const sql = connectToWrite(home.storeFile, home.backupsDir);
  const store = storeOn(sql);
  sql.value("PRAGMA max_page_count = 1");
  const work = () => {
    store.facts.set("paused", false);
    store.facts.set("venueKind", "x".repeat(100_000));
  };
  expect(() => store.transaction(work)).toThrow(/the disk is full/);
  expect(store.facts.get("paused")).toBe(true);
});

test("the store itself refuses to rewrite the record", async () => {
  const world = quietWorld();
  await playRound(world);
  await playSweep(world);
  await settleFor(world, 50 * 3_600_000);
  await world.operations.voidRound({ roundId: 1, reason: "Spoiled." });
  const attempts = [
    "UPDATE seals SET text = ''",
    "DELETE FROM seals",
    "UPDATE fills SET bet = ''",
    "DELETE FROM fills",
    "DELETE FROM audit",
    "UPDATE runs SET answers = '[]'",
    "UPDATE markets SET result = '{}'",
    "UPDATE markets SET state = 'open', result = NULL",
    "UPDATE results SET result = '{}'",
    "UPDATE rounds SET kind = 'summoned'",
    "UPDATE rounds SET ended_at_ms = 0",
    "DELETE FROM rounds",
    "DELETE FROM round_voids",
    "UPDATE rule_books SET book = '{}'",
    "DELETE FROM other_usage",
  ];
  for (const attempt of attempts) expect(() => world.db.exec(attempt), attempt).toThrow(/append-only|never changes/);
});

test("a new store appears whole or not at all", () => {
  const file = join(scratchDir(), "pitboss.db");
  expect(() => connectToWrite(file, "", ["CREATE TABLE half (a); NOT SQL"])).toThrow();
  expect(existsSync(file)).toBe(false);
  connectToWrite(file, "").close();
  expect(readdirSync(join(file, ".."))).toEqual(["pitboss.db"]);
});
