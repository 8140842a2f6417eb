import { expect, test } from "vitest";
import { diligent, type Script } from "../../../simulation/world/agents.js";
import { deadLogin, playRound, playSweep, quietWorld, settleFor } from "../../../simulation/world/scenes.js";
import { entrant, hour } from "../../../simulation/world/world.js";

const crashing: Script = async (turn) => {
  turn.emit({ kind: "stderr", text: "config.toml is not valid" });
  turn.say("Goodbye.");
  return { exit: "crashed", exitCode: 1 };
};
const declining: Script = async () => ({});
const keys = ["ann", "bob"];

test("three runs in a row with nothing to show open an incident, which the next bet closes", async () => {
  const world = quietWorld({ keys }, { ann: crashing, bob: declining });
  await playSweep(world);
  expect((await world.operations.status()).warnings.map(({ title }) => title)).toEqual([
    "Ann gave no forecast in the sweep of 2026-10-12",
    "Bob gave no forecast in the sweep of 2026-10-12",
  ]);
  await playRound(world, "a");
  expect(world.store.incidents.open()).toEqual([]);
  await playRound(world, "b");
  const { openIncidents, warnings, holds } = await world.operations.status();
  expect(openIncidents.map(({ title, evidence }) => [title, evidence]).sort()).toEqual([
    ["Ann has no bet or forecast in 3 runs in a row", 'crashed with exit 1, "config.toml is not valid" (run 5)'],
    ["Bob has no bet or forecast in 3 runs in a row", "exit 0 with no bet, no output (run 6)"],
  ]);
  expect([warnings, holds.round.map(({ name }) => name)]).toEqual([[], ["slot"]]);

  world.agents.scripts.set("ann", diligent);
  await playRound(world, "c");
  expect(world.store.incidents.open()).toMatchObject([{ title: expect.stringContaining("Bob") }]);
  const { contestants } = await world.operations.digest({ sinceMs: 0 });
  expect(contestants.map(({ lastRuns }) => lastRuns.map(({ outcome }) => outcome).join(" "))).toEqual([
    "crashed crashed crashed answered",
    "declined declined declined declined",
  ]);
});

test("a run lost to infrastructure neither counts nor breaks the row", async () => {
  const world = quietWorld({ keys }, { ann: crashing });
  await playRound(world, "a");
  await playRound(world, "b");
  world.agents.scripts.set("ann", async () => ({ exit: "crashed", failure: deadLogin }));
  await playRound(world, "c");
  expect(world.store.incidents.open()).toEqual([]);
  world.agents.scripts.set("ann", crashing);
  await playRound(world, "d");
  expect(world.store.incidents.open()).toHaveLength(1);
});

test("a dead agent that is removed is retired, and its incident closes with no word of a recovery", async () => {
  const world = quietWorld({ keys }, { ann: crashing });
  for (const market of "abc") await playRound(world, market);
  world.config = { ...world.config, contestants: [entrant("bob")] };
  await settleFor(world.open(), hour);
  expect(world.outside.alerts.map(({ event }) => event)).toEqual(["opened"]);
  expect([world.store.incidents.open(), (await world.operations.standings()).retired]).toEqual([[], ["ann"]]);
});
