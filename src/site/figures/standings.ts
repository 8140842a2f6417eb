// The published forecast table, joined with what the pages show beside it.
import { type Pair, pairOf, type Series } from "../../contract/standings.js";
import type { MetricsJson } from "../../record/schemas/summaries.js";
import type { ForecastBlockJson } from "../../record/schemas/tables.js";
import { thinned } from "../../record/stats/aggregate.js";
import { pairPath } from "../paths.js";
import type { Contestant, Publication } from "../publication.js";
import { runningGapOf, type ScoredQuestion, scorePairsOf } from "./scored-questions.js";

/** A trend has no more points than this, so a page is no larger after ten years than after one. */
const mostTrendPoints = 48;

export interface Standing {
  contestant: Contestant;
  accuracy: ForecastBlockJson["agents"][number] | null;
  usage: MetricsJson["usage"][number] | null;
  gapTrend: Series;
}

/** A pair, turned so that `a` is the one that the page is about. */
export interface Match extends Pair {
  names: [a: string, b: string];
  path: string;
}

/** In the order of the published table. Those who are not in it come last. */
export function standingsOf({ contestants, metrics }: Publication, questions: ScoredQuestion[]): Standing[] {
  const rows = metrics.forecast_accuracy.agents;
  const placeOf = ({ accuracy }: Standing): number => (accuracy ? rows.indexOf(accuracy) : rows.length);
  return contestants
    .map((contestant) => ({
      contestant,
      accuracy: rows.find(({ agent }) => agent === contestant.key) ?? null,
      usage: metrics.usage.find(({ agent }) => agent === contestant.key) ?? null,
      gapTrend: trendOf(runningGapOf(scorePairsOf(questions, contestant.key, null), (question) => question)),
    }))
    .sort((left, right) => placeOf(left) - placeOf(right));
}

export function trendOf(series: Series): Series {
  return thinned(series, mostTrendPoints);
}

/** Each pair that has a score, twice: once from each side, in the order of the table. */
export function matchesOf({ metrics }: Publication, standings: Standing[]): Match[] {
  const published = (metrics.forecast_accuracy.pairs ?? []).filter(({ n }) => n > 0);
  const pairs = published.map(({ mean_diff, ...pair }) => ({ ...pair, meanDiff: mean_diff, path: pairPath(pair) }));
  return standings.flatMap(({ contestant: a }) =>
    standings.flatMap(({ contestant: b }) => {
      const pair = pairOf(pairs, a.key, b.key);
      return pair ? { ...pair, names: [a.name, b.name] } : [];
    }),
  );
}

/** Each pair once, with the higher-placed contestant first. */
export function distinctMatches(matches: Match[]): Match[] {
  const seen = new Set<string>();
  return matches.filter(({ path }) => !seen.has(path) && seen.add(path));
}
