import type { CalibrationBin } from "../../contract/profile.js";
import { microsPerUnit, toMicros } from "../../contract/units.js";
import { meanOrNull } from "./aggregate.js";
import type { ScoredForecast } from "./scored-markets.js";

const binCount = 10;

/** Every outcome of a forecast counts, so the table does not depend on which one a venue lists first. */
export function calibrationOf(forecasts: readonly ScoredForecast[]): CalibrationBin[] {
  const bins = Array.from({ length: binCount }, () => ({ given: [] as number[], happened: 0 }));
  for (const { probabilities, winnerIndex } of forecasts) {
    for (const [outcomeIndex, probability] of probabilities.entries()) {
      const bin = bins[Math.min(binCount - 1, Math.floor((toMicros(probability) * binCount) / microsPerUnit))];
      if (!bin) continue;
      bin.given.push(probability);
      if (outcomeIndex === winnerIndex) bin.happened += 1;
    }
  }
  return bins.map(({ given, happened }, index) => ({
    low: index / binCount,
    high: (index + 1) / binCount,
    n: given.length,
    meanForecast: meanOrNull(given),
    observed: given.length === 0 ? null : happened / given.length,
  }));
}
