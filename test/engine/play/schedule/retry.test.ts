import { expect, test } from "vitest";
import { describeIncidents } from "../../../../src/cli/describe/incidents.js";
import { describeStatus } from "../../../../src/cli/describe/status.js";
import { needsOf } from "../../../../src/text/digest.js";
import { retriedWords } from "../../../../src/text/upkeep.js";
import { deadLogin, playRound, quietWorld } from "../../../simulation/world/scenes.js";
import { minute, type World } from "../../../simulation/world/world.js";

const retry = (world: World) => world.during(world.operations.retry());
const holdsOf = async (world: World) => (await world.operations.status()).holds.round.map(({ name }) => name);

async function withDeadLogin(failure = deadLogin) {
  const world = quietWorld();
  world.agents.faults.set("bob", failure);
  await expect(playRound(world)).rejects.toThrow("The self-check failed");
  await world.operations.pause();
  return world;
}

test.each([
  ["a running engine", (world: World) => world.start()],
  ["no scheduler", (world: World) => world.open()],
])("in a pause, with %s, retry learns whether a login works, and plays nothing", async (_, reopen) => {
  const world = reopen(await withDeadLogin());
  await world.advance(minute);
  world.agents.checked.length = 0;
  expect(retriedWords(await retry(world))).toEqual([
    "The self-check of Bob still fails. Put it right. `pitboss retry` tries again at once. Not signed in.",
    "Play is still paused.",
  ]);
  expect(world.agents.checked).toEqual(["sandbox", "bob"]);

  world.agents.faults.clear();
  expect(await retry(world)).toMatchObject({
    tried: [{ what: "the self-check of Bob", outcome: "works", problem: null }],
    status: { paused: true, openIncidents: [] },
  });
  await world.advance(10 * minute);
  expect(world.agents.started).toEqual([]);
  expect(world.store.history.allAudit().map(({ action }) => action)).toEqual(["pause"]);

  world.agents.checked.length = 0;
  expect((await retry(world)).tried).toEqual([]);
  expect(world.agents.checked).toEqual([]);
});

test("retry lifts the wait after a void, and tries a failed push and alert before their time", async () => {
  const world = quietWorld({ rules: { spread_slots: false } }, { ann: async () => ({ failure: deadLogin }) });
  Object.assign(world.outside, { isSiteDown: true, arePagersDown: true });
  await playRound(world);
  await world.operations.pause();
  await world.start().advance(1000);
  expect(await holdsOf(world)).toEqual(["paused", "void-wait"]);

  world.outside.arePagersDown = false;
  expect((await retry(world)).tried).toEqual([
    { what: "publishing", outcome: "failing", problem: "git push failed" },
    { what: "the alert command", outcome: "works", problem: null },
    { what: "the wait after a void", outcome: "lifted", problem: null },
  ]);
  expect(await holdsOf(world)).toEqual(["paused"]);
  world.outside.isSiteDown = false;
  expect((await retry(world)).tried).toEqual([{ what: "publishing", outcome: "works", problem: null }]);
  expect(world.outside.published).toHaveLength(1);
});

test("retry asks the exchange again before the next poll", async () => {
  const world = quietWorld({ rules: { spread_slots: false } });
  await playRound(world);
  world.exchange.isDown = true;
  await world.start().advance(6 * minute);
  await world.operations.pause();
  expect(world.store.facts.get("venueFaults")).toEqual(expect.arrayContaining(["markets", "settlement"]));
  expect((await retry(world)).tried).toMatchObject([{ what: "the exchange", outcome: "failing" }]);
  world.exchange.isDown = false;
  expect(await retry(world)).toMatchObject({
    tried: [{ what: "the exchange", outcome: "works" }],
    status: { openIncidents: [] },
  });
});

test("a dead login's remedy comes first wherever it is told, and its evidence follows", async () => {
  const detail = 'Internal error: "Unauthorized (401): expired\n\n  Model: grok-4.7\n <none>"';
  const world = await withDeadLogin({ ...deadLogin, detail });
  await world.start().advance(1000);
  const status = await world.operations.status();
  const [remedy, evidence] = [
    "Put it right. `pitboss retry` tries again at once.",
    'Internal error: "Unauthorized (401): expired Model: grok-4.7 <none>"',
  ];
  const { title } = status.openIncidents[0];
  expect(describeStatus(status)).toContain(`${title} · ${remedy} ${evidence}`);
  expect(needsOf(status)[0].detail.split("\n")[0]).toBe(remedy);
  expect(world.outside.alerts[0].text).toContain(
    `${title}. ${remedy} Internal error: "Unauthorized (401): expired Model`,
  );
  const [, first, , last] = describeIncidents(status.openIncidents).split("\n").slice(-4);
  expect([first, last].map((line) => line.split(/ {2,}/)[1])).toEqual([remedy, evidence]);
});
