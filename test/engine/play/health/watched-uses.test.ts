import { expect, test } from "vitest";
import { diligent, type Script } from "../../../simulation/world/agents.js";
import { playRound, quietWorld, settleFor } from "../../../simulation/world/scenes.js";
import { day, minute, type World } from "../../../simulation/world/world.js";

const fetching =
  (address: string, then: Script = diligent): Script =>
  (turn) => {
    for (const page of [1, 2, 3]) turn.emit({ kind: "tool", text: `fetch https://${address}/${page}` });
    return then(turn);
  };

function watching(ann: Script) {
  const world = quietWorld({}, { ann, bob: fetching("bench.example.org.evil.test") });
  world.config = { ...world.config, watch: ["bench.example.org"] };
  return world.open();
}

const warningsOf = async (world: World) =>
  (await world.operations.status()).warnings.filter(({ key }) => key.startsWith("watched:"));

test("each run that uses a watched address is one alert, and outlasts an acknowledgement of the last", async () => {
  const world = watching(fetching("bench.example.org"));
  const alerts = () => world.outside.alerts.filter((alert) => JSON.stringify(alert).includes("watched address"));
  await playRound(world, "a");
  expect(await warningsOf(world)).toEqual([
    {
      key: "watched:ann:1:bench.example.org",
      severity: "warning",
      title: "Ann used a watched address, bench.example.org",
      detail: expect.stringContaining("`pitboss sources --run 1`"),
      about: { kind: "sources", agent: "ann", runId: 1 },
    },
  ]);
  await settleFor(world, minute);
  expect(alerts()).toHaveLength(1);
  await world.operations.acknowledge({ key: "watched:ann:1:bench.example.org", reverse: false });
  expect(await warningsOf(world)).toMatchObject([{ acknowledged: true }]);

  await playRound(world, "b");
  expect((await warningsOf(world)).map(({ key, acknowledged }) => [key, acknowledged])).toEqual([
    ["watched:ann:3:bench.example.org", undefined],
  ]);
  await world.advance(minute);
  expect(alerts()).toHaveLength(2);

  world.time.trueMs += 29 * day;
  expect(await warningsOf(world)).toHaveLength(1);
  world.time.trueMs += 2 * day;
  expect(await warningsOf(world)).toEqual([]);
});

test("a crash of the engine in mid-run does not hide it, and it goes when the address is no longer watched", async () => {
  const world = watching(fetching("bench.example.org", (turn) => turn.sleep(minute).then(() => ({}))));
  await world.during(world.operations.startRound({ market: "a", kind: "regular", wait: false }));
  while (world.agents.started.length === 0) await world.advance(100);
  expect(await warningsOf(world.open())).toHaveLength(1);

  world.config = { ...world.config, watch: ["other.example.org"] };
  expect(await warningsOf(world.open())).toEqual([]);
});

test("the use of one watched address hides no other, in the same run or a later one", async () => {
  const world = watching(fetching("odds.example.com", fetching("bench.example.org")));
  world.config = { ...world.config, watch: ["bench.example.org", "odds.example.com"] };
  await playRound(world.open(), "a");
  world.agents.scripts.set("ann", fetching("odds.example.com"));
  await playRound(world, "b");
  expect((await warningsOf(world)).map(({ key }) => key)).toEqual([
    "watched:ann:1:bench.example.org",
    "watched:ann:3:odds.example.com",
  ]);
});
