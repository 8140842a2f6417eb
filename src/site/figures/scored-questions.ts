// The scores that count, from the results files, and the trends in them. Headline figures come from metrics.json.
import type { Series } from "../../contract/standings.js";
import type { ResultsJson } from "../../record/schemas/results.js";
import { groupBy, mean } from "../../record/stats/aggregate.js";
import { compareText } from "../../text/order.js";
import { type SweepDay, valueAt } from "../publication.js";

export interface ScoredQuestion {
  date: string;
  atMs: number;
  /** Its place in its results file, which is its row on the sweep's page. */
  position: number;
  market: ResultsJson["markets"][number];
}

/** Two forecasters' Brier scores on one question. */
export interface ScorePair {
  question: ScoredQuestion;
  own: number;
  other: number;
}

export interface CategoryScore {
  category: string;
  n: number;
  brier: number;
  crowdBrier: number;
}

export function scoredQuestionsOf(days: SweepDay[]): ScoredQuestion[] {
  return days.flatMap(({ seal: { date }, results }) => {
    const atMs = Date.parse(date);
    if (results.exclusion !== null) return [];
    return results.markets.flatMap((market, position) => (market.scored ? { date, atMs, position, market } : []));
  });
}

/** The questions that both forecast. With no rival, the other is the crowd. */
export function scorePairsOf(questions: ScoredQuestion[], agent: string, rival: string | null): ScorePair[] {
  return questions.flatMap((question) => {
    const { brier, crowd_brier } = question.market;
    const [own, other] = [valueAt(brier, agent), rival === null ? crowd_brier : valueAt(brier, rival)];
    return own === null || other === null ? [] : { question, own, other };
  });
}

/** The mean difference after each sweep. Questions of one group count as one, at their own mean. */
export function runningGapOf(scores: ScorePair[], groupOf: (question: ScoredQuestion) => unknown): Series {
  const groups = new Map<unknown, { n: number; gap: number }>();
  const series: Series = [];
  let total = 0;
  for (const { question, own, other } of scores) {
    const key = groupOf(question);
    const { n, gap } = groups.get(key) ?? { n: 0, gap: 0 };
    const step = (own - other - gap) / (n + 1);
    groups.set(key, { n: n + 1, gap: gap + step });
    total += step;
    if (series.at(-1)?.[0] === question.atMs) series.pop();
    series.push([question.atMs, total / groups.size]);
  }
  return series;
}

/** The largest category first. */
export function categoryScoresOf(againstCrowd: ScorePair[]): CategoryScore[] {
  return [...groupBy(againstCrowd, ({ question }) => question.market.category)]
    .map(([category, scores]) => ({
      category,
      n: scores.length,
      brier: mean(scores.map(({ own }) => own)),
      crowdBrier: mean(scores.map(({ other }) => other)),
    }))
    .sort((left, right) => right.n - left.n || compareText(left.category, right.category));
}

/** The `count` items of greatest size above zero, greatest first, without sorting them all. */
export function largest<Item>(items: Item[], count: number, sizeOf: (item: Item) => number): Item[] {
  const kept: { item: Item; size: number }[] = [];
  for (const item of items) {
    const size = sizeOf(item);
    if (size <= (kept[count - 1]?.size ?? 0)) continue;
    kept.push({ item, size });
    kept.sort((left, right) => right.size - left.size).splice(count);
  }
  return kept.map(({ item }) => item);
}
