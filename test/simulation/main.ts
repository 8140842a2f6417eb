// npm run simulate -- [--seasons N] [--days N] [--seed FIRST] [--trace]
import { parseArgs } from "node:util";
import { simulateSeason, type Tally } from "./season.js";

const { values } = parseArgs({
  options: {
    seasons: { type: "string", default: "1" },
    days: { type: "string", default: "90" },
    seed: { type: "string", default: "1" },
    trace: { type: "boolean", default: false },
  },
});

const total: Tally = {
  rounds: 0,
  voids: 0,
  seals: 0,
  restarts: 0,
  faults: 0,
  interruptedSweeps: 0,
  discardedSweeps: 0,
};
const seeds = Array.from({ length: Number(values.seasons) }, (_, index) => Number(values.seed) + index);
let failed = 0;
for (const seed of seeds) {
  try {
    const tally = await simulateSeason(seed, Number(values.days), values.trace ? console.log : undefined);
    for (const key of Object.keys(total) as (keyof Tally)[]) total[key] += tally[key];
    console.log(`Seed ${seed}: ${JSON.stringify(tally)}`);
  } catch (error) {
    failed += 1;
    console.log(values.trace ? error : (error as Error).message);
    console.log(`Replay it with: npm run simulate -- --seed ${seed} --days ${values.days} --trace`);
  }
}
console.log(`${seeds.length - failed} of ${seeds.length} seasons held: ${JSON.stringify(total)}`);
process.exitCode = failed > 0 ? 1 : 0;
