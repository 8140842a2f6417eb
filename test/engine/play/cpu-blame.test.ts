import { expect, test } from "vitest";
import type { CpuSpan } from "../../../src/contract/resources.js";
import { forecastAll, type Script } from "../../simulation/world/agents.js";
import { playSweep, quietWorld } from "../../simulation/world/scenes.js";
import { hour } from "../../simulation/world/world.js";

const lengthMs = 100_000;
/** A run with that many threads ready, which together get that share of the one core. */
const using = (share: number, threads = 1) => ({
  lengthMs,
  cpuMs: share * lengthMs,
  cpuWaitMs: Math.max(threads - share, 0) * lengthMs,
  readyMs: Math.min(threads, 1) * lengthMs,
});
const asleep = using(0.001, 0.001);

/** The engine's use of the CPU, stall and wait for the CPU are shares of 100 seconds, in which Ann and Bob use the CPU. */
async function exitsAfter(ann: Partial<CpuSpan>, bob: Partial<CpuSpan>, { used = 0, stalled = 0, waited = 0 }) {
  const script =
    (span: Partial<CpuSpan>): Script =>
    async (turn) => {
      await turn.sleep(1000 + lengthMs);
      turn.sample({ ...span, engineCpuMs: used * lengthMs });
      await turn.sleep(hour);
    };
  const world = quietWorld({}, { ann: script(ann), bob: script(bob) });
  world.agents.onLaunch = () => {
    world.agents.onLaunch = () => {};
    if (stalled) world.time.after(1000, () => world.time.freeze(stalled * lengthMs, waited * lengthMs));
  };
  return (await playSweep(world)).runs.map(({ status, failure }) => failure?.cause ?? status);
}

test.each([
  ["a stall by Ann's loops", using(0.95, 16), asleep, { stalled: 1, waited: 0.9 }, ["failed", "engine"]],
  ["a stall by both, more by Bob", using(0.4, 8), using(0.55, 9), { stalled: 1, waited: 0.9 }, ["engine", "failed"]],
  ["a stall by both alike", using(0.47, 9), using(0.48, 9), { stalled: 1, waited: 0.9 }, ["failed", "failed"]],
  ["a suspended engine, while Ann works", using(1), asleep, { stalled: 1 }, ["engine", "engine"]],
  ["a stall by other programs, while Ann works", using(0.1), asleep, { stalled: 1, waited: 0.9 }, ["engine", "engine"]],
  [
    "a stall by the engine's own work",
    using(0.01),
    asleep,
    { used: 0.6, stalled: 1, waited: 0.4 },
    ["engine", "engine"],
  ],
  ["Bob starved by Ann's loops", using(0.94, 16), using(0.06), {}, ["failed", "sandbox"]],
  ["Ann starved by the engine that reads her flood", using(0.2), asleep, { used: 0.8 }, ["failed", "failed"]],
  ["Ann's loops starved by other programs", using(0.1, 16), asleep, {}, ["failed", "failed"]],
  ["Ann's one thread starved by other programs", using(0.1), asleep, {}, ["sandbox", "failed"]],
])("after %s", async (_, ann, bob, engine, expected) => {
  expect(await exitsAfter(ann, bob, engine)).toEqual(expected);
});

test("a run is judged by what it used during the shortage, and not before it", async () => {
  const script =
    (...spans: Partial<CpuSpan>[]): Script =>
    async (turn) => {
      for (const span of spans) await turn.sleep(lengthMs).then(() => turn.sample(span));
      await turn.sleep(hour);
    };
  const ann = script(using(1), using(1), using(0.05));
  const world = quietWorld({}, { ann, bob: script(asleep, asleep, using(0.95, 19)) });
  expect((await playSweep(world)).runs[0]?.failure?.detail).toContain("Bob used the most: 95.0 s");
});

test("a run that stalls the engine across the deadline gains no time to answer", async () => {
  const ann: Script = async (turn) => {
    await turn.sleep(899_000);
    world.time.freeze(lengthMs, lengthMs);
    turn.sample(using(1, 16));
    const ending = forecastAll(turn);
    turn.say(ending.answer);
    return ending;
  };
  const world = quietWorld({ keys: ["ann"] }, { ann });
  const { runs } = await playSweep(world);
  expect(runs[0].failure).toBeNull();
  expect(runs[0].answers).toEqual(Array(8).fill({ missed: expect.any(String) }));
});
