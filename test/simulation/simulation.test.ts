import { expect, test } from "vitest";
import { plantedFaults, simulationWith } from "./planted-faults.js";
import { simulateSeason } from "./season.js";

test.each([1, 2, 3, 4])("the invariants hold through a week of faults with seed %i", async (seed) => {
  const tally = await simulateSeason(seed, 7);
  expect(tally.rounds).toBeGreaterThan(30);
  expect(tally.faults).toBeGreaterThan(10);
});

// Seed 116 has an undated result after a seal with the venue down.
test("a result that is recorded with an earlier time moves no market's close", async () => {
  expect((await simulateSeason(116, 21)).seals).toBeGreaterThan(0);
});

test("a seed replays exactly", async () => {
  const traces: string[][] = [[], []];
  for (const trace of traces) trace.push(JSON.stringify(await simulateSeason(5, 2, (line) => trace.push(line))));
  expect(traces[0]?.length).toBeGreaterThan(3);
  expect(traces[1]).toEqual(traces[0]);
});

test.each(plantedFaults)("it notices when $name", async (fault) => {
  const mutant = await simulationWith(fault);
  const someSeeds = async () => {
    for (let seed = 1; seed <= 20; seed += 1) await mutant.simulateSeason(seed, 7);
  };
  await expect(someSeeds()).rejects.toThrow(fault.caughtBy);
});
