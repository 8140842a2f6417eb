import { expect, test } from "vitest";
import { InfrastructureError } from "../../../../src/contract/failure.js";
import { sleep } from "../../../../src/engine/base/clock.js";
import { incidentTitles, playRound, playSweep, quietWorld } from "../../../simulation/world/scenes.js";
import { hour, minute, type World } from "../../../simulation/world/world.js";

async function stampingWorld(authorities = { digicert: null, sectigo: null }) {
  const world = quietWorld();
  for (const [key, authority] of Object.entries(authorities)) world.authorities.set(key, authority);
  await world.operations.pause();
  return world.start();
}

const stampedTypes = (world: World) =>
  world.db
    .prepare("SELECT authority || ' ' || type FROM stamps JOIN ledger USING (seq) ORDER BY seq, authority")
    .pluck()
    .all();
const requestTimesMs = (world: World, key: string) =>
  world.outside.stampRequests.filter(({ authority }) => authority === key).map(({ atMs }) => atMs);

test("every authority stamps each seal and each round's end, 15 seconds apart at least, and the stamp is published", async () => {
  const world = await stampingWorld();
  await playSweep(world);
  await playRound(world);
  const publications = world.outside.published.length;
  await world.advance(minute);
  expect(stampedTypes(world)).toEqual(["digicert seal", "sectigo seal", "digicert round-ended", "sectigo round-ended"]);
  const [first, second] = requestTimesMs(world, "sectigo");
  expect(second - first).toBe(15_000);
  expect(world.outside.published.length).toBeGreaterThan(publications);
});

test("an authority that hangs delays no play, no publication and no other authority", async () => {
  const hang = (_, signal) =>
    sleep(world.time.clockFor(world.life), 10 * hour, signal).then(() => Promise.reject(new Error("Late.")));
  const world = await stampingWorld({ digicert: hang, sectigo: null });
  const { date } = await playSweep(world);
  await playRound(world);
  await world.advance(minute);
  expect(world.outside.published).toContain(date);
  expect(stampedTypes(world)).toEqual(["sectigo seal", "sectigo round-ended"]);
});

test("a failing authority is retried, is an incident after an hour, and then stamps the newest line", async () => {
  const world = await stampingWorld({ sectigo: null });
  world.outside.isAuthorityDown = true;
  await playRound(world);
  await world.advance(59 * minute);
  expect(incidentTitles(world)).toEqual([]);
  await world.advance(2 * minute);
  expect(world.store.incidents.open()).toMatchObject([
    { title: "Timestamps from sectigo are failing", evidence: "the authority is down" },
  ]);
  const times = requestTimesMs(world, "sectigo");
  expect(times.slice(1, 7).map((atMs, index) => (atMs - times[index]) / minute)).toEqual([1, 2, 4, 8, 10, 10]);

  world.outside.isAuthorityDown = false;
  await world.start().advance(minute);
  expect(world.store.incidents.open()).toEqual([]);
  expect(stampedTypes(world)).toEqual(["sectigo incident"]);
});

test("an authority that asks for a wait gets it", async () => {
  const world = await stampingWorld({
    ours: () => Promise.reject(new InfrastructureError("venue", "HTTP 429", world.time.trueMs + 30 * minute)),
  });
  await playRound(world);
  await world.advance(45 * minute);
  const [first, ...later] = requestTimesMs(world, "ours");
  expect(later).toEqual([first + 30 * minute]);
});

test("an authority that is added stamps what was played before, and one that is removed leaves nothing owed", async () => {
  const world = await stampingWorld({ sectigo: null });
  world.outside.isAuthorityDown = true;
  await playRound(world);
  await world.advance(2 * hour);
  world.outside.isAuthorityDown = false;
  world.authorities.clear();
  world.authorities.set("freetsa", null);
  await world.start().advance(minute);
  expect(world.store.stamps.all()).toMatchObject([{ authority: "freetsa" }]);
  expect([world.store.incidents.open(), world.store.outbox.owed("stamp")]).toEqual([[], []]);
});
