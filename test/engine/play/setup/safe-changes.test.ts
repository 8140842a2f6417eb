import { expect, test } from "vitest";
import { playRound, quietWorld } from "../../../simulation/world/scenes.js";
import { day, entrant, type World } from "../../../simulation/world/world.js";
import { findingsOf } from "../../verify/check.js";
import { exportOf } from "../../verify/stamped-home.js";

const reason = "The season opens.";
const changesOf = (world: World) => world.store.history.changes().map(({ change }) => change);

/** It has played on 12 October, and it is now the 13th. */
async function played(seasons: string[]) {
  const world = quietWorld({ seasons });
  await playRound(world);
  await world.advance(day);
  return world;
}

function configure(world: World, change: object) {
  world.config = { ...world.config, ...change };
  return world.operations.rules();
}

test("a misspelt model and today's date, in the file for seven seconds, leave no trace", async () => {
  const world = await played(["2026-10-09"]);
  const [{ contestants, seasons }, head] = [world.config, world.store.ledger.head()];
  const slip = { contestants: [entrant("ann", "ann-l"), contestants[1]], seasons: [...seasons, "2026-10-13"] };
  expect(await configure(world, slip)).toMatchObject({
    frozen: false,
    pendingAmendments: [
      "seasons: 2026-10-09 → 2026-10-09, 2026-10-13 (begins Season 2 at once, which freezes every rule and prompt for good; it lapses at the next play)",
    ],
  });
  await world.advance(7000);
  await configure(world, { contestants, seasons });
  expect(world.store.ledger.head()).toEqual(head);
  await playRound(world, "b");
  expect([changesOf(world), world.store.duels.all()]).toEqual([[], []]);
});

test("one amendment changes a rule and begins the season that freezes it, and the record verifies", async () => {
  const world = await played(["2026-10-09"]);
  await configure(world, { seasons: ["2026-10-09", "2026-10-13"], rules: { ...world.config.rules, stake: 50 } });
  const { change } = await world.operations.amend({ reason });
  expect(change).toBe("stake: 100 → 50. Seasons start on: 2026-10-09, 2026-10-13.");
  expect(world.store.history.changes().map((entry) => entry.reason)).toEqual([reason, reason]);
  expect(await world.operations.rules()).toMatchObject({ frozen: true, pendingAmendments: [] });
  expect(await playRound(world, "b")).toMatchObject({ season: "2026-10-13", stakeMicros: 50e6 });
  expect(await findingsOf(exportOf(world.store))).toBe("");
});

test("a date that came while no engine ran waits too, and lapses at the next play", async () => {
  const world = await played([]);
  world.config = { ...world.config, seasons: ["2026-10-13"] };
  expect((await world.open().operations.status()).pendingAmendments).toEqual([
    expect.stringContaining("begins Season 1 at once"),
  ]);
  expect((await playRound(world, "b")).season).toBeNull();
  await expect(world.operations.amend({ reason })).rejects.toThrow("or use 2026-10-14 or later");
});

test("from Season 2 a new season must be in the future, which tomorrow is until midnight", async () => {
  const begun = ["2026-10-01", "2026-10-09"];
  const world = await played(begun);
  expect((await configure(world, { seasons: [...begun, "2026-10-13"] })).seasons).toEqual(begun);
  await expect(world.operations.amend({ reason })).rejects.toThrow(
    "must be in the future; remove the date, or use 2026-10-14",
  );
  await world.advance(Date.parse("2026-10-14") - 1 - world.time.trueMs);
  expect((await configure(world, { seasons: [...begun, "2026-10-14"] })).seasons).toHaveLength(3);
  expect(await findingsOf(exportOf(world.store))).toBe("");
});

test.each([
  [["2026-10-09"], /\(seasons\) has no entry in the audit log/],
  [["2026-10-01", "2026-10-09"], /a season began at once after the rules were frozen/],
])("verify refuses a season that began at once after %j with no amendment", async (begun, fault) => {
  const { store, time } = await played(begun);
  const dates = [...begun, "2026-10-13"];
  store.ruleBooks.reviseSeasons({ ...store.ruleBooks.inForce(), seasons: dates }, time.trueMs);
  store.history.logChange({ code: "seasons_changed", params: { dates } }, time.trueMs);
  expect(await findingsOf(exportOf(store))).toMatch(fault);
});
