import { expect, test } from "vitest";
import { verify } from "../../../../src/engine/verify/verify.js";
import { needsOf } from "../../../../src/text/digest.js";
import { keepListing, playRound, playSweep, quietWorld, settleFor } from "../../../simulation/world/scenes.js";
import { day, hour, World } from "../../../simulation/world/world.js";
import { scratchDir } from "../../../support/scratch.js";

test("a market whose veto is lifted can be played, and the record verifies", async () => {
  const world = quietWorld();
  const request = { market: "a", reason: "A second look." };
  await expect(world.operations.unveto(request)).rejects.toThrow("Market a is not vetoed.");
  await world.operations.veto(request);
  expect(await world.operations.unveto(request)).toMatchObject({ eligible: true, reasons: [] });
  await playRound(world, "a");
  const { dir } = await world.operations.exportSite({ dir: scratchDir() });
  expect((await verify(dir, { env: {} })).discrepancies).toEqual([]);
});

test("a pause with an end holds play until then, across a restart, and is the stated cause of a missed sweep", async () => {
  const world = keepListing(new World()).start();
  await world.advance(7 * hour);
  const untilMs = Date.parse("2026-10-14T01:00Z");
  const { nextRound } = await world.operations.pause({ untilMs, reason: "Maintenance." });
  expect(nextRound).toEqual({ atMs: untilMs, why: "play is paused until 2026-10-14 01:00 UTC: Maintenance." });
  world.kill();
  await world.advance(2 * day);
  await world.start().advance(hour);
  expect(await world.operations.status()).toMatchObject({ paused: false, pause: null });
  expect(world.store.sweeps.all().map(({ date }) => date)).toEqual(["2026-10-12", "2026-10-14"]);
  expect(world.store.incidents.all()).toMatchObject([{ title: "No sweep on 2026-10-13", what: "Play was paused." }]);
  expect(world.store.history.allAudit().map(({ actor, action, reason }) => [actor, action, reason])).toEqual([
    ["operator", "pause", "until 2026-10-14 01:00 UTC: Maintenance."],
    ["engine", "resume", null],
    ["engine", "pass over", "A sweep started while it was overdue."],
  ]);
});

test("a plain pause replaces one with an end, and an end in the past is refused", async () => {
  const world = keepListing(new World()).open();
  await expect(world.operations.pause({ untilMs: world.time.trueMs - 1 })).rejects.toThrow(/--until must be/);
  await world.operations.pause({ untilMs: world.time.trueMs + hour });
  await settleFor(world, day);
  expect(world.agents.started).toEqual([]);
});

test("a season that would start on a day of play is answered with the earliest date that works", async () => {
  const world = quietWorld({ seasons: [] });
  await playSweep(world);
  world.config = { ...world.config, seasons: ["2026-10-12"] };
  expect((await world.open().operations.status()).pendingAmendments).toEqual([
    "seasons: none → 2026-10-12 (ignored: a season must start after the last play; remove the date, or use 2026-10-13 or later)",
  ]);
  const titles = needsOf(await world.operations.status()).map(({ title }) => title);
  expect(titles).toContain("A change in pitboss.toml is ignored");
  expect(titles.join()).not.toContain("amend");
});

test("a swept market that the venue no longer lists is refused with what the record knows, and no other", async () => {
  const world = quietWorld();
  world.list("a1");
  await playSweep(world);
  for (const listing of world.exchange.listings.values()) listing.resolvesAtMs = 0;
  world.list("a2");
  const refusal = world.open().operations.veto({ market: "a1", reason: "Unclear." });
  await expect(refusal).rejects.toThrow(/no longer listed.*`pitboss void 2026-10-12 --market a1`/);
  await expect(refusal).rejects.not.toThrow("a2");
});
