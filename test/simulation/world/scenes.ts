import type { Failure } from "../../../src/contract/failure.js";
import type { RoundKind } from "../../../src/contract/records.js";
import type { Script } from "./agents.js";
import { World, type WorldOptions } from "./world.js";

export const deadLogin: Failure = { cause: "login", detail: "Not signed in.", resetsAtMs: null };

/** An engine with no scheduler, on an exchange that lists markets a to h, each in a category of its own. */
export function quietWorld(options: WorldOptions = {}, scripts: Record<string, Script> = {}) {
  const world = new World(options);
  for (const id of "abcdefgh") world.list(id);
  for (const [key, script] of Object.entries(scripts)) world.agents.scripts.set(key, script);
  return world.open();
}

export function playRound(world: World, market = "a", kind: RoundKind = "regular") {
  return world.during(world.operations.startRound({ market, kind, wait: true }));
}

export function playSweep(world: World) {
  return world.during(world.operations.startSweep({ wait: true }));
}

/** Starts the scheduler with play paused, so that time passes and only settlement happens. */
export async function settleFor(world: World, spanMs: number) {
  await world.operations.pause();
  await world.start().advance(spanMs);
}

/** Lists six new markets a day, from now on. */
export function keepListing(world: World) {
  let listed = 0;
  const listDay = () => {
    for (let count = 0; count < 6; count += 1) world.list(`m${listed + count}`);
    listed += 6;
    world.time.after(86_400_000, listDay);
  };
  listDay();
  return world;
}

export function incidentTitles(world: World) {
  return world.store.incidents.all().map(({ title }) => title);
}
