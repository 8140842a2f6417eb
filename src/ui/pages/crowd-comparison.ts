// An agent against the crowd, as the overview and the standings draw it.
import type { CrowdComparison, ForecastPlace, ForecastStanding } from "../../contract/standings.js";
import { verdictWords } from "../../text/standings.js";
import { bad, dim, good, type Line, plain, type Span, type Tone } from "../layout/line.js";
import { drawInterval } from "../layout/plot.js";

/** Draws intervals on one scale that holds them all, with `side` columns either side of zero. */
export function crowdInterval(forecasts: ForecastStanding[], side: number): (comparison: CrowdComparison) => Line {
  const ends = forecasts.flatMap(({ vsCrowd }) => (vsCrowd ? [...vsCrowd.ci, vsCrowd.meanDiff] : []));
  const extent = Math.max(1e-9, ...ends.map(Math.abs));
  return (comparison) =>
    drawInterval(comparison.meanDiff, comparison.ci, extent, side * 2 + 1, verdictTone(comparison));
}

export function axisTitle(side: number): string {
  return `${"better".padEnd(side)}0${"worse".padStart(side)}`;
}

export function verdict(comparison: ForecastPlace["vsCrowd"]): Span {
  return (comparison.verdict === "inconclusive" ? dim : verdictTone(comparison))(verdictWords(comparison));
}

function verdictTone({ verdict }: ForecastPlace["vsCrowd"]): Tone {
  return { better: good, worse: bad, inconclusive: plain }[verdict];
}
