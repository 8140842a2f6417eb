// The published forecast table, joined with what the pages show beside it.

import type { GroupScore } from "../../contract/profile.js";
import type { Pair, Series, Spending } from "../../contract/standings.js";
import { pairOf } from "../../contract/standings.js";
import { usageRows } from "../../record/documents/metrics.js";
import { forecastRows, pairRows } from "../../record/documents/tables.js";
import type { PublicContestant } from "../../record/facts/contestant.js";
import type { ForecastFigures } from "../../record/figures/forecasts.js";
import type { PublicRecord } from "../../record/public-record.js";
import type { ModelSpell } from "../../record/stats/agent-profile.js";
import { categoryScoresOf, modelSpellsOf } from "../../record/stats/agent-profile.js";
import { thinned } from "../../record/stats/aggregate.js";
import { formerContestants } from "../../record/stats/contestants.js";
import { formerNamesOf, namesInSweeps } from "../../record/stats/former-names.js";
import type { Call } from "../../record/stats/matchups.js";
import { disagreementOf, gapOf, largestCalls, matchupsOf, runningGapOf } from "../../record/stats/matchups.js";
import type { Ranking } from "../../record/stats/ranking.js";
import { areMissesLost, daysOf, lostIn } from "../../record/stats/ranking.js";
import { voidsEffectOf } from "../../record/stats/strict-reading.js";
import { countedSweeps } from "../../record/stats/what-counts.js";
import { modelsSentence } from "../../text/models.js";
import { operatorVoidsWords } from "../../text/operator-voids.js";
import { pairPath } from "../paths.js";
import type { SiteData } from "../site-data.js";
import { lossWords } from "../words.js";

/** A trend has no more points than this, so a page is no larger after ten years than after one. */
const mostTrendPoints = 48;
const callsShown = 5;
const disagreementsShown = 10;

export interface Standing {
  contestant: PublicContestant & { isRetired: boolean };
  accuracy: ForecastFigures | null;
  formerNames: string[];
  /** The model of its latest sweep that counts, or the roster's if it has none. */
  latestModel: string;
  usage: Spending | null;
  gapTrend: Series;
}

/** What an agent's page shows of its sweeps. */
export interface ForecastHistory {
  gapTrend: Series;
  categories: GroupScore[];
  best: Call[];
  worst: Call[];
  spells: ModelSpell[];
  /** The names that it has had in sweeps. */
  names: string[];
  /** The counted sweeps in which infrastructure kept the agent from answering. */
  lostDays: { date: string; questions: number; cause: string }[];
}

/** A pair, turned so that `a` is the one that the page is about. */
export interface Match extends Pair {
  names: [a: string, b: string];
  /** A sentence on the models that earned the scores of the two. */
  models: string;
  path: string;
}

export function forecastHistoryOf(record: PublicRecord, ranking: Ranking, agent: string): ForecastHistory {
  const days = daysOf(ranking, agent);
  const matchups = matchupsOf(days, null);
  return {
    gapTrend: trendOf(runningGapOf(matchups)),
    categories: categoryScoresOf(days),
    best: largestCalls(matchups, callsShown, (matchup) => -gapOf(matchup)),
    worst: largestCalls(matchups, callsShown, gapOf),
    spells: modelSpellsOf(countedSweeps(record.sweeps), agent),
    names: namesInSweeps(record.sweeps, agent),
    lostDays: days
      .filter(({ run }) => areMissesLost(run))
      .map((day) => {
        const cause = day.run.excused ? `excused by the operator: ${day.run.excused.reason}` : lossWords(day.run);
        return { date: day.sweep.date, questions: lostIn(day), cause };
      }),
  };
}

export function operatorVoidsSentence(record: PublicRecord, ranking: Ranking): string {
  return operatorVoidsWords({ ...voidsEffectOf(record, ranking), forecasts: ranking.forecasters });
}

/** What a pair's page shows of their sweeps. */
export function pairHistoryOf(ranking: Ranking, { a, b }: Pair): { trend: Series; disagreements: Call[] } {
  const matchups = matchupsOf(daysOf(ranking, a), daysOf(ranking, b));
  return {
    trend: trendOf(runningGapOf(matchups, true)),
    disagreements: largestCalls(matchups, disagreementsShown, disagreementOf),
  };
}

/** In the order of the published table. Those who are not in it come last. */
export function siteStandingsOf(
  { record, metrics }: SiteData,
  historyOf: (agent: string) => ForecastHistory,
): Standing[] {
  // A format before 3 has its models only in `by_model`.
  const rows = forecastRows
    .read(metrics.forecast_accuracy.agents)
    .map((row) => (record.format < 3 ? { ...row, models: row.byModel } : row));
  const usages = usageRows.read(metrics.usage);
  const placeOf = ({ accuracy }: Standing): number => (accuracy ? rows.indexOf(accuracy) : rows.length);
  return [...record.roster, ...formerContestants(record)]
    .map((contestant) => ({
      contestant: { ...contestant, isRetired: !record.roster.includes(contestant) },
      accuracy: rows.find(({ agent }) => agent === contestant.key) ?? null,
      formerNames: formerNamesOf(record, contestant, historyOf(contestant.key).names),
      latestModel: historyOf(contestant.key).spells.at(-1)?.model ?? contestant.model,
      usage: usages.find(({ agent }) => agent === contestant.key) ?? null,
      gapTrend: historyOf(contestant.key).gapTrend,
    }))
    .sort((left, right) => placeOf(left) - placeOf(right));
}

export function trendOf(series: Series): Series {
  return thinned(series, mostTrendPoints);
}

/** Each pair that has a score, twice: once from each side, in the order of the table. */
export function matchesOf({ metrics }: SiteData, standings: Standing[]): Match[] {
  const published = pairRows.read(metrics.forecast_accuracy.pairs).filter(({ n }) => n > 0);
  const pairs = published.map((pair) => ({ ...pair, path: pairPath(pair) }));
  return standings.flatMap(({ contestant: a, accuracy: ofA }) =>
    standings.flatMap(({ contestant: b, accuracy: ofB }) => {
      const pair = pairOf(pairs, a.key, b.key);
      return pair ? { ...pair, names: [a.name, b.name], models: modelsSentence([ofA ?? [], ofB ?? []].flat()) } : [];
    }),
  );
}

/** Each pair once, with the higher-placed contestant first. */
export function distinctMatches(matches: Match[]): Match[] {
  const seen = new Set<string>();
  return matches.filter(({ path }) => !seen.has(path) && seen.add(path));
}
