import { expect, test } from "vitest";
import { playRound, playSweep, quietWorld, settleFor } from "../../simulation/world/scenes.js";
import { day } from "../../simulation/world/world.js";
import { findingsOf } from "./check.js";
import { exportOf } from "./stamped-home.js";

async function played() {
  const world = quietWorld({ seasons: ["2026-10-09"] });
  await playSweep(world);
  return world;
}

function configure(world, change: (ann, bob) => object[]) {
  world.config = { ...world.config, contestants: change(...world.config.contestants) };
  return world.operations.rules();
}

const swapNames = (ann, bob) => [
  { ...ann, name: bob.name },
  { ...bob, name: ann.name },
];

test.each([
  ["swaps two names", swapNames],
  ["renames a model", (ann, bob) => [{ ...ann, modelName: "Another" }, bob]],
  ["changes a colour", (ann, bob) => [{ ...ann, color: "#123456" }, bob]],
  ["changes the order", (ann, bob) => [bob, ann]],
])("a roster line that %s passes only with its changelog entry", async (_, change) => {
  const [honest, forged] = [await played(), await played()];
  await configure(honest, change);
  expect(honest.store.history.changes()).not.toEqual([]);
  expect(await findingsOf(exportOf(honest.store))).toBe("");

  const { roster, history, ledger } = forged.store;
  roster.replace(change(...roster.current()), ledger.headAtMs());
  expect(await findingsOf(exportOf(forged.store))).toMatch(/^ledger line \d+ \(roster\) has no entry in the changelog/);
  // An entry about the same contestant, which says something else, does not account for it.
  const [entry] = honest.store.history.changes();
  history.addChange({ ...entry, params: { ...entry.params, to: entry.params.from ?? null } }, ledger.headAtMs());
  history.addChange({ ...entry, code: null, params: null }, ledger.headAtMs());
  expect(await findingsOf(exportOf(forged.store))).toMatch(/\(roster\) has no entry in the changelog/);
});

test("one who takes a retired rival's name is shown with its own former name", async () => {
  const world = await played();
  await configure(world, (ann, bob) => [{ ...bob, name: ann.name }]);
  await world.advance(day);
  await world.operations.rules();
  const site = exportOf(world.store, undefined, true);
  const pages = Object.entries(site.contents()).filter(([, text]) => String(text).includes("It was formerly"));
  expect(pages).toEqual([[expect.stringContaining("bob"), expect.stringContaining("It was formerly Bob.")]]);
  expect((await world.operations.standings({})).renamed).toEqual([{ agent: "bob", name: "Ann", formerNames: ["Bob"] }]);
});

test("a new model enters the record when it plays, and takes no score of the old one", async () => {
  const world = await played();
  const old = world.config.contestants[0].model;
  await settleFor(world, 5 * day);
  const { n } = (await world.operations.standings({})).forecasts.find(({ agent }) => agent === "ann");
  expect(n).toBeGreaterThan(0);

  await configure(world, (ann, bob) => [{ ...ann, model: "misspelt", modelName: "Misspelt" }, bob]);
  await configure(world, (ann, bob) => [{ ...ann, model: "next-1", modelName: "Next One" }, bob]);
  expect(Object.values(exportOf(world.store, undefined, true).contents()).join()).not.toMatch(/misspelt|next-1/i);

  world.list("late");
  await playRound(world, "late", "summoned");
  expect(world.store.history.changes()).toMatchObject([
    { code: "contestant_changed", params: { agent: "ann", from: { model_id: old }, to: { model_id: "next-1" } } },
  ]);
  const site = exportOf(world.store, undefined, true);
  const rows = site.json("data/metrics.json").forecast_accuracy.agents;
  expect(rows.find(({ agent }) => agent === "ann").models).toEqual([{ model: old, n }]);
  const faces = Object.entries(site.contents()).filter(([path]) => /^index.html$|standings.csv$|^feed/.test(path));
  expect(faces).toHaveLength(3);
  for (const [path, text] of faces) {
    expect(text, path).toContain(old);
    expect(text, path).not.toMatch(/next-1|Next One/);
  }
});
