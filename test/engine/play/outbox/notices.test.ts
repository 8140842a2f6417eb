import { expect, test } from "vitest";
import { noAlerts } from "../../../../src/engine/config/config.js";
import { noticeAlert } from "../../../../src/engine/play/outbox/alerts.js";
import { diligent } from "../../../simulation/world/agents.js";
import { deadLogin, keepListing, playRound, quietWorld, settleFor } from "../../../simulation/world/scenes.js";
import { day, hour, minute, World } from "../../../simulation/world/world.js";

function alerting(world: World, alerts) {
  world.config = { ...world.config, alerts: { ...noAlerts, ...alerts } };
  return world.open();
}

test.each([
  ["info", ["info", "warning", "critical", "critical"]],
  ["warning", ["warning", "critical", "critical"]],
  ["critical", ["critical", "critical"]],
])(
  "at least %s: the operator's void is info, the engine's a warning, and an outage and its end critical",
  async (minSeverity, severities) => {
    const world = alerting(quietWorld(), { minSeverity });
    await playRound(world, "a");
    await world.operations.voidRound({ roundId: 1, reason: "Spoiled." });
    world.agents.scripts.set("ann", async () => ({ exit: "crashed", failure: deadLogin }));
    await playRound(world, "b");
    world.outside.isSiteDown = true;
    await settleFor(world, hour);
    world.outside.isSiteDown = false;
    await world.advance(hour);
    expect(world.outside.alerts.map(({ severity }) => severity)).toEqual(severities);
    expect(world.outside.alerts.slice(-2).map(({ text }) => text)).toEqual([
      "Pitboss: Publishing is failing. git push failed",
      "Pitboss: Recovered: Publishing is failing.",
    ]);
  },
);

test("an agent's words cannot call a channel or break the line", async () => {
  const world = quietWorld({}, { ann: async (turn) => void turn.say("<!channel>\n\u001b[2Jhello") });
  for (const market of "abc") await playRound(world, market);
  await settleFor(world, minute);
  expect(world.outside.alerts[0].text).toMatch(/^Pitboss: Ann has no bet[^<>\p{Cc}]*‹!channel›[^<>\p{Cc}]*$/u);
});

test.each([
  ["@everyone @here @room @**all**", "(at)everyone (at)here (at)room (at)**all**"],
  ["@\u200beveryone &#64;channel &commat;all", /^[^@]*& #64;channel & commat;all$/],
  ["[the runbook](https://example.test)", "[the runbook] (https://example.test)"],
])("%j calls nobody and hides no address", (detail, expected) => {
  const alert = noticeAlert("warning", { severity: "warning", title: "Ann failed", detail }, 0);
  expect(alert.text).toMatch(expected);
  expect(alert.what).toBe(detail);
});

test("a usage limit is shown, warned of once, and forgotten when it resets", async () => {
  const resetsAtMs = Date.parse("2026-10-13");
  const world = quietWorld();
  const playAt = (usedShare: number, market: string) => {
    world.agents.scripts.set("ann", async (turn) => ({
      ...(await diligent(turn)),
      limits: [{ window: "week", usedShare, resetsAtMs }],
    }));
    return playRound(world, market);
  };
  const limits = async () => (await world.operations.digest({ sinceMs: 0 })).contestants[0].limits;
  await playAt(0.5, "a");
  await settleFor(world, minute);
  expect([await limits(), world.outside.alerts]).toEqual([[{ window: "week", usedShare: 0.5, resetsAtMs }], []]);
  await playAt(0.93, "b");
  await playAt(0.94, "c");
  await world.start().advance(day);
  expect(world.outside.alerts.filter(({ event }) => event === "warning")).toMatchObject([
    {
      severity: "warning",
      text: expect.stringContaining("Ann has used 93% of its usage limit (week). It resets at 2026-10-13 00:00 UTC"),
    },
  ]);
  expect(await limits()).toEqual([]);
});

test("the heartbeat comes every five minutes, with a dead agent too, but not in a pause or an incident", async () => {
  const world = alerting(keepListing(new World()), { heartbeat: ["ping"] });
  world.agents.scripts.set("ann", async () => ({ exit: "crashed", exitCode: 1 }));
  const beatsInAnHour = async () => {
    await world.advance(10 * minute);
    world.outside.heartbeatsMs.length = 0;
    await world.advance(hour);
    return world.outside.heartbeatsMs.length;
  };
  await world.start().advance(12 * hour);
  expect([world.store.incidents.open().length, await beatsInAnHour()]).toEqual([1, 12]);
  await world.operations.pause();
  expect(await beatsInAnHour()).toBe(0);
  await world.operations.resume();
  expect(await beatsInAnHour()).toBe(12);
  world.outside.isSiteDown = true;
  await world.operations.voidRound({ roundId: 1, reason: "Spoiled." });
  expect(await beatsInAnHour()).toBe(0);
});

test("the digest goes out once a day, across restarts and whatever the least severity", async () => {
  const world = alerting(keepListing(new World()), { digestHourUtc: 8, minSeverity: "critical" });
  await world.start().advance(9 * hour);
  await world.start().advance(day);
  expect(world.outside.alerts).toMatchObject([
    {
      event: "digest",
      text: "Pitboss: Since 2026-10-11 08:00 UTC: 1 sweep sealed · 2 rounds. Needs you: nothing. Budget: no cap.",
    },
    {
      event: "digest",
      text: expect.stringContaining("Since 2026-10-12 08:00 UTC: 1 sweep sealed · 5 rounds"),
      what: expect.stringContaining("\nAnn: ✓✓✓✓✓✓✓✓✓"),
    },
  ]);
});

test("an incident of the outbox itself is sent at once, and not with the next retry", async () => {
  const world = quietWorld();
  await playRound(world);
  world.outside.isSiteDown = true;
  await world.advance(20_000);
  await settleFor(world, 3 * minute - 19_000);
  expect(world.outside.alerts).toMatchObject([{ title: "Publishing is failing" }]);
});
