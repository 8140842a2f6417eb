import { expect, test } from "vitest";
import { beganAfterResult } from "../../../src/engine/play/markets/late-rounds.js";
import { peekAtStore } from "../../../src/engine/store/peek.js";
import { bet, type Script } from "../../simulation/world/agents.js";
import { deadLogin, playRound, playSweep, quietWorld, settleFor } from "../../simulation/world/scenes.js";
import { day, hour } from "../../simulation/world/world.js";
import { firstReleaseDir } from "../publish/export/site.js";
import { releasedHome } from "./released-home.js";

test("a new home has nothing to correct, and an old round on a market that had resolved stands", () => {
  const { store } = quietWorld();
  expect([store.facts.get("correctedOn"), store.history.changes()]).toEqual([null, []]);

  const old = peekAtStore(releasedHome(firstReleaseDir).home);
  const round = old.rounds.all().find(({ state }) => state === "resolved");
  expect(beganAfterResult(old, { ...round, startedAtMs: round.status.result.resolvedAtMs + 1 })).toBe(false);
});

test("a store of format 1 is read with null for what it did not record", () => {
  const store = peekAtStore(releasedHome(firstReleaseDir).home);
  expect(store.rounds.get(1).entries[0]).toMatchObject({ cli: null, exitCode: null, modelSwitched: false });
  expect([store.ruleBooks.ofRound(1), store.ruleBooks.inForce()?.rules.stake]).toEqual([null, 100]);
  expect(() => store.facts.set("paused", true)).toThrow();
});

test("a run records its CLI, reasoning and exit code, and a self-check its time", async () => {
  const ann: Script = (turn) => bet(turn).then(() => ({ exit: "crashed", exitCode: 3 }));
  const world = quietWorld({ keys: ["ann"] }, { ann });
  expect((await playRound(world)).entries).toMatchObject([{ cli: "claude", reasoning: "max", exitCode: 3 }]);
  expect(world.store.otherUsage.all()).toMatchObject([{ kind: "self-check", atMs: Date.parse("2026-10-12") }]);
});

test("a sweep that is discarded keeps what its runs cost", async () => {
  const usage = { inputTokens: 1000, outputTokens: 10, costUsd: 2.5 };
  const world = quietWorld({}, { ann: async () => ({ exit: "crashed", failure: deadLogin, usage }) });
  await world.operations.startSweep({ wait: false });
  await world.advance(1000);
  world.kill();
  await world.advance(2 * hour);
  await settleFor(world.open(), 1000);
  expect(world.store.sweeps.all()).toEqual([]);
  expect((await world.operations.standings()).spending[0]).toMatchObject({ agent: "ann", costUsd: 2.5 });
});

test("each play knows the rules that it was played under", async () => {
  const world = quietWorld();
  await playRound(world, "a");
  await playSweep(world);
  world.config = { ...world.config, rules: { ...world.config.rules, stake: 50 } };
  await world.operations.amend({ reason: "Cheaper." });
  await playRound(world, "b");
  const { ruleBooks } = world.store;
  const books = [ruleBooks.ofRound(1), ruleBooks.ofRound(2)];
  expect(books.map((book) => book?.rules.stake)).toEqual([100, 50]);
});

test("a void, its reversal and a corrected result are all kept", async () => {
  const world = quietWorld();
  await playRound(world);
  await settleFor(world, 3 * day);
  await world.operations.voidRound({ roundId: 1, reason: "Spoiled." });
  await world.operations.unvoidRound({ roundId: 1, reason: "It was not." });
  const result = { payoutsMicros: [0, 1e6], winner: "No", resolvedAtMs: world.time.trueMs };
  world.store.markets.setStatus("0xa", { state: "resolved", result }, world.time.trueMs);
  const column = (query: string) => world.db.prepare(query).pluck().all();
  expect(column("SELECT reason FROM round_voids")).toEqual(["Spoiled.", "It was not."]);
  expect(column("SELECT result ->> 'winner' FROM results")).toEqual(["Yes", "No"]);
  expect(world.store.rounds.get(1)).toMatchObject({ state: "resolved", entries: [{ score: { won: false } }, {}] });
});

test("every table that is not private changes the store's revision, which a quiet day leaves alone", async () => {
  const world = quietWorld();
  const { db, store } = world;
  const names = (query: string) => db.prepare(query).pluck().all();
  const revising = names(
    "SELECT tbl_name FROM sqlite_schema WHERE name GLOB '*_revises' GROUP BY 1 HAVING count(*) = 3",
  );
  const others = names("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*' ORDER BY 1");
  expect(others.filter((name) => !revising.includes(name))).toEqual(
    `facts game_starts listed_prices outbox output_parts prompts recent_crowds reviews revision sweeps_revision
     swept_descriptions transcript_frames vetoed_listings vetoes`.split(/\s+/),
  );

  await playRound(world);
  await settleFor(world, 3 * day);
  const settled = store.revision();
  await world.advance(hour);
  expect(store.revision()).toBe(settled);
  await world.operations.voidRound({ roundId: 1, reason: "Spoiled." });
  expect(store.revision()).not.toBe(settled);
});
