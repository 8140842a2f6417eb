// Whatever delays or stops a sweep, the engine leaves the account that `verify` looks for.
import { expect, test } from "vitest";
import { deadLogin, incidentTitles, playRound, playSweep, quietWorld } from "../../simulation/world/scenes.js";
import { day, hour, minute, type World } from "../../simulation/world/world.js";
import { siteAt } from "../publish/export/site.js";
import { check } from "./check.js";

async function trustedIn(world: World) {
  const site = siteAt();
  await world.operations.exportSite(site);
  const { discrepancies, takenOnTrust } = await check(site);
  expect(discrepancies).toEqual([]);
  return takenOnTrust.join("\n");
}

const passedOver = ({ store }: World) =>
  store.history.allAudit().flatMap(({ action, subject }) => (action === "pass over" ? subject : []));
const neverAnswers = () => new Promise<never>(() => {});

test("a day's sweep that rounds pass over is in the audit log once, and so is the last of some days without play", async () => {
  const world = quietWorld();
  await playRound(world, "a");
  expect(passedOver(world)).toEqual([]);
  await world.advance(7 * hour);
  await playRound(world, "b");
  await playRound(world, "c");
  await world.advance(3 * day);
  world.list("z");
  await playSweep(world);
  expect(passedOver(world)).toEqual(["sweep of 2026-10-12", "sweep of 2026-10-14"]);
  expect(await trustedIn(world)).toContain("the sweeps which the audit log passes over (2)");
});

test("a sweep that is interrupted, and sealed 15 hours later, has an incident for that and for its lost run", async () => {
  const world = quietWorld({}, { ann: neverAnswers });
  await world.during(world.operations.startSweep({ wait: false }));
  await world.advance(5 * minute);
  world.kill();
  await world.advance(15 * hour);
  await world.start().advance(hour);
  expect(incidentTitles(world)).toContain("The sweep of 2026-10-12 was sealed late");
  expect(await trustedIn(world)).toMatch(/lost to infrastructure \(1\).*sealed late \(1\)/s);
});

test("a sweep that nobody had answered starts afresh", async () => {
  const world = quietWorld({}, { ann: neverAnswers, bob: neverAnswers });
  await world.during(world.operations.startSweep({ wait: false }));
  world.kill();
  world.agents.scripts.clear();
  await world.start().advance(7 * hour);
  expect(await trustedIn(world)).toContain("started again (1)");
});

test("a sweep in which one contestant cannot sign in, and another is excused, verifies", async () => {
  const world = quietWorld({}, { bob: async () => {} });
  world.agents.faults.set("ann", deadLogin);
  const { date } = await playSweep(world);
  await world.operations.voidSweep({ date, agent: "bob", reason: "Its vendor was down." });
  expect(await trustedIn(world)).toMatch(/excuses in sweeps \(1\).*lost to infrastructure \(1\)/s);
});

test("a market that is vetoed while the venue confirms its price is not swept", async () => {
  const world = quietWorld();
  const left = [..."abcdefgh"];
  world.exchange.onRequest = () => {
    if (!world.store.sweeps.last() && left.length > 1) world.store.markets.veto(`0x${left.shift()}`, world.time.trueMs);
  };
  const { markets } = await playSweep(world);
  expect(markets.map(({ market }) => market.id).sort()).toEqual(left);
  await trustedIn(world);
});

test("a market whose prices would scale to a crowd of 0.01 and 0.99 is not swept", async () => {
  const world = quietWorld();
  world.list("z", { prices: [0.008, 0.8] });
  expect((await playSweep(world)).markets.map(({ market }) => market.id)).not.toContain("z");
});
