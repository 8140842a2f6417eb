import { standardRules } from "../src/contract/rules.js";
import { bootstrapInterval } from "../src/record/stats/bootstrap.js";
import { headToHead } from "../src/record/stats/forecast-table.js";
import { rankingOf } from "../src/record/stats/ranking.js";
import { standingsOf } from "../src/record/stats/standings.js";
import { strictRankingOf } from "../src/record/stats/strict-reading.js";
import { Dice } from "../test/simulation/dice.js";
import { contestant, forecaster, publicRecord, sweep, swept } from "../test/support/invented-record.js";
import { type Figure, mediansInTurns, ratioFigure, timeMs } from "./figure.js";

/** One agent's year of sweeps. */
const scoreCount = 10_950;
const repeats = 15;

/** One bootstrap interval beside the barest loop that gives the same digits. */
export async function benchStatistics(): Promise<Figure[]> {
  const scores = Array.from({ length: scoreCount }, (_, index) => Math.sin(index) ** 2);
  const typedScores = Float64Array.from(scores);
  const product = () => bootstrapInterval(scores, standardRules);
  const bare = () => bareInterval(typedScores);
  if (String(product()) !== String(bare())) throw new Error("the bootstrap and its reference give different intervals");

  const timesMs = await mediansInTurns(repeats, [() => timeMs(product), () => timeMs(bare)]);
  return [
    ratioFigure("one bootstrap interval of 10,950 scores", timesMs, "for a bare typed-array loop", "1.2 times"),
    await benchPairs(),
  ];
}

/** The standings of 12 agents over a year, beside the same less the time that their pairs take. */
async function benchPairs(): Promise<Figure> {
  const dice = new Dice(1);
  const roster = [..."abcdefghijkl"].map(contestant);
  const sweeps = Array.from({ length: 365 }, (_, day) => {
    const markets = Array.from({ length: 30 }, (_, index) => ({
      ...swept(`${day}-${index}`, dice.pick(["Yes", "No"])),
      closingPricesMicros: index % 10 === 0 ? null : [400_000 + 5000 * index, 600_000 - 5000 * index],
    }));
    return sweep(
      day,
      markets,
      roster.map(({ key }) =>
        forecaster(
          key,
          markets.map(() => dice.between(1, 100) / 100),
        ),
      ),
      // With a void, the strict reading differs from the ordinary one, and has to be worked out.
      { void: day % 28 === 0 ? { reason: "Spoiled.", atMs: 0, code: null, params: null } : null },
    );
  });
  const record = publicRecord({ roster, sweeps });
  const ranking = rankingOf(record);
  const strict = strictRankingOf(record, ranking);
  const [wholeMs = 0, pairsMs = 0] = await mediansInTurns(5, [
    () => timeMs(() => standingsOf(record)),
    () => timeMs(() => headToHead(record, ranking, strict)),
  ]);
  return ratioFigure(
    "the standings of 12 agents over a year",
    [wholeMs, wholeMs - pairsMs],
    "without the pairs",
    "1.5 times",
  );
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
