import { standardRules } from "../src/contract/rules.js";
import { bootstrapInterval } from "../src/engine/stats/bootstrap.js";

/** One agent's year of sweeps. */
const scoreCount = 10_950;
const repeats = 15;

/** One bootstrap interval beside the barest loop that gives the same digits. Each time is the best of its repeats. */
export function measureStatistics() {
  const scores = Array.from({ length: scoreCount }, (_, index) => Math.sin(index) ** 2);
  const typedScores = Float64Array.from(scores);
  const product = () => bootstrapInterval(scores, standardRules);
  const bare = () => bareInterval(typedScores);
  if (String(product()) !== String(bare())) throw new Error("the bootstrap and its reference give different intervals");

  // In turns, so that a busy moment slows both.
  const turns = Array.from({ length: repeats }, () => ({ productMs: elapsedMs(product), bareMs: elapsedMs(bare) }));
  const productMs = Math.min(...turns.map((turn) => turn.productMs));
  const bareMs = Math.min(...turns.map((turn) => turn.bareMs));
  return [
    {
      figure: "one bootstrap interval of 10,950 scores",
      measured: `${productMs.toFixed(1)} ms, ${(productMs / bareMs).toFixed(2)} times`,
      reference: `${bareMs.toFixed(1)} ms for a bare typed-array loop`,
      target: "1.2 times",
    },
  ];
}

function bareInterval(scores: Float64Array) {
  const n = scores.length;
  const scale = n / 2 ** 32;
  const means = new Float64Array(2000);
  let state = 20_261_009;
  for (let resample = 0; resample < 2000; resample += 1) {
    let sum = 0;
    for (let draw = 0; draw < n; draw += 1) {
      state = (state + 0x6d2b79f5) | 0;
      let t = Math.imul(state ^ (state >>> 15), state | 1);
      t ^= t + Math.imul(t ^ (t >>> 7), t | 61);
      sum += scores[(((t ^ (t >>> 14)) >>> 0) * scale) | 0];
    }
    means[resample] = sum / n;
  }
  means.sort();
  return [means[50], means[1950]];
}

function elapsedMs(work: () => unknown) {
  const startMs = performance.now();
  work();
  return performance.now() - startMs;
}
