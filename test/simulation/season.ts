import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import Database from "better-sqlite3";
import { Refusal } from "../../src/contract/failure.js";
import { Folder } from "../../src/engine/base/folder.js";
import { catchUp } from "../../src/engine/publish/restore/catch-up.js";
import { verifiedSite } from "../../src/engine/publish/restore/published-site.js";
import { StoreError } from "../../src/engine/store/store-error.js";
import { verify } from "../../src/engine/verify/verify.js";
import { type Conduct, listMarket, moodyAgent } from "./cast.js";
import { Dice } from "./dice.js";
import { Invariants } from "./invariants.js";
import { correctLate } from "./late-corrections.js";
import { faults, longestFaultMs, operatorActions } from "./mischief.js";
import { Killed, Life } from "./world/life.js";
import { day, hour, minute, World } from "./world/world.js";

const keys = ["ann", "bob", "cy"];
const calmDays = 2;

export interface Tally {
  rounds: number;
  voids: number;
  seals: number;
  restarts: number;
  faults: number;
  interruptedSweeps: number;
  discardedSweeps: number;
}

/** Plays that many days under faults, then some in calm. Throws, naming the seed and the time, if an invariant breaks. */
export async function simulateSeason(
  seed: number,
  days: number,
  trace: (line: string) => void = () => {},
): Promise<Tally> {
  const dice = new Dice(seed);
  const rules = { sweep_markets: 8, memory_rounds: 2, bootstrap_resamples: 100, spread_slots: seed % 3 !== 0 };
  // Idle polls are most of a season's cost, so only one season in twenty has the real five minutes between them.
  const pollMs = seed % 20 === 0 ? 5 * minute : hour;
  const world = new World({ keys, rules, pollMs, orders: seed % 4 === 1 ? "paper" : "live" });
  world.exchange.tellsTime = seed % 5 !== 0;
  if (seed % 2 === 0) world.authorities.set("sectigo", null);
  const conduct: Conduct = { ownFailures: new Set(), lateAnswers: new Set(), vendorsAreFlaky: true };
  for (const key of keys) world.agents.scripts.set(key, moodyAgent(dice, conduct, world.time));
  const invariants = new Invariants(world, conduct);
  const tally = { restarts: -1, faults: 0, interruptedSweeps: 0 };
  const now = () => new Date(world.time.trueMs).toISOString();

  function restart() {
    const life = new Life();
    if (conduct.vendorsAreFlaky && dice.chance(0.2)) life.effectsLeft = dice.between(0, 15);
    try {
      world.start(life);
      tally.restarts += 1;
      trace(`${now()} start`);
    } catch (error) {
      const isRefusedFile = world.isConfigEmpty && error instanceof Refusal;
      if (!(error instanceof Killed || error instanceof StoreError || isRefusedFile)) throw error;
      life.isDead = true;
    }
  }

  function makeMischief(isPlaying: boolean) {
    if (!dice.chance(isPlaying ? 0.2 : 0.08)) return;
    const [name, mischief] = dice.pick(
      Object.entries(dice.chance(0.65) || world.life.isDead ? faults : operatorActions),
    );
    trace(`${now()} ${name}`);
    tally.faults += 1;
    mischief(world, dice);
  }

  /** A sweep is a small part of a day, so other faults seldom land in one. */
  function maybeInterruptSweep() {
    if (world.life.isDead || world.store.sweeps.last()?.endedAtMs !== null || !dice.chance(0.05)) return;
    trace(`${now()} kill in mid-sweep`);
    tally.interruptedSweeps += 1;
    world.kill();
  }

  /** Steps are short while agents run, so that faults land inside plays. */
  async function live(spanMs: number, isCalm: boolean) {
    let nextListingMs = world.time.trueMs;
    for (const untilMs = world.time.trueMs + spanMs; world.time.trueMs < untilMs; ) {
      for (; nextListingMs <= world.time.trueMs; nextListingMs += dice.between(0, 2 * hour)) listMarket(world, dice);
      if (world.life.isDead && dice.chance(0.5)) restart();
      const isPlaying = world.store.rounds.unendedIds().length > 0 || world.store.sweeps.last()?.endedAtMs === null;
      if (!isCalm) makeMischief(isPlaying);
      if (!isCalm) maybeInterruptSweep();
      const launches = world.agents.started.length;
      const isWaiting = () => !isPlaying && world.agents.started.length === launches;
      const stepMs = isPlaying ? dice.between(1000, world.life.isDead ? 40 * minute : 2 * minute) : minute;
      await world.advance(stepMs);
      for (let minutes = dice.between(0, 90); minutes > 0 && isWaiting(); minutes -= 2) await world.advance(2 * minute);
      invariants.check(3);
    }
  }

  try {
    restart();
    const backupDay = days * 0.8;
    await live(backupDay * day, false);
    const backup = seed % 5 === 3 ? world.db.serialize() : null;
    await live((days - backupDay) * day, false);
    conduct.vendorsAreFlaky = false;
    world.life.effectsLeft = Infinity;
    world.exchange.orderFaults.length = 0;
    await live(longestFaultMs, true);
    while (world.life.isDead) restart();
    await world.operations.resume();
    const calmSinceMs = world.time.trueMs;
    await live(calmDays * day, true);
    invariants.check(Infinity);
    invariants.checkRecovery(calmSinceMs);
    invariants.checkClosings();
    await correctLate(world, dice, seed % 4 === 2);
    await invariants.checkScores();
    checkStamps(world);
    await checkExport(world, backup);
  } catch (error) {
    throw new Error(`Seed ${seed}, at ${now()}: ${(error as Error).message}`, { cause: error });
  }
  const rounds = world.store.rounds.all();
  const seals = world.store.sweeps.all().filter((sweep) => sweep.seal).length;
  const discardedSweeps = world.store.incidents
    .allWithSubjects()
    .filter(({ subject }) => subject.startsWith("discarded-sweep")).length;
  world.db.close();
  return {
    rounds: rounds.length,
    voids: rounds.filter((round) => round.void).length,
    seals,
    discardedSweeps,
    ...tally,
  };
}

/** Each stamp is of the line that it names, and the last covers all play that ended before the final hour. */
function checkStamps({ authorities, db, store, time }: World) {
  const stamps = store.stamps.all();
  for (const stamp of stamps)
    assert.equal(store.stamps.reply(stamp).toString(), store.ledger.sha256At(stamp.seq), "a stamp is of another line");
  const query = "SELECT max(seq) FROM ledger WHERE type IN ('seal', 'round-ended') AND at_ms < ?";
  const dueSeq = db
    .prepare(query)
    .pluck()
    .get(time.trueMs - hour) as number;
  assert.ok(authorities.size === 0 || (stamps.at(-1)?.seq ?? 0) >= dueSeq, "play is left unstamped");
}

async function checkExport(world: World, backup: Buffer | null) {
  const scratch = mkdtempSync(join(tmpdir(), "pitboss-simulation-"));
  const [dir, laterDir] = [join(scratch, "site"), join(scratch, "later")];
  const nowMs = world.time.trueMs;
  try {
    await exportUnstamped(world, dir);
    assert.deepEqual((await verify(dir, { nowMs })).discrepancies, [], "the export does not verify");
    if (!backup) return;
    const restored = new World({ db: new Database(backup), start: new Date(nowMs).toISOString() });
    restored.config = world.config;
    restored.store.transaction(() => catchUp(restored.store, verifiedSite(dir, new Folder(dir), nowMs), true));
    await exportUnstamped(restored.open(), laterDir);
    assert.deepEqual(
      (await verify(laterDir, { nowMs, extends: dir })).discrepancies,
      [],
      "the restored home forks the record",
    );
    restored.db.close();
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

/** The stand-in's replies are not RFC 3161's. */
function exportUnstamped({ db, operations }: World, dir: string) {
  db.exec("DROP TRIGGER stamps_never_go; DELETE FROM stamps");
  return operations.exportSite({ dir });
}
