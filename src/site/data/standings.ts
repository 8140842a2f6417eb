// The published forecast table, joined with what the pages show beside it.

import type { GroupScore } from "../../contract/profile.js";
import type { OperatorVoids, Pair, PlayedModel, Series, Spending } from "../../contract/standings.js";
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
import { type Message, message } from "../../text/message.js";
import { lossWords } from "../labels.js";
import { pairPath } from "../paths.js";
import type { SiteData } from "../site-data.js";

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
  /** The counted sweeps in which infrastructure kept the agent from answering. `reason` is the operator's own. */
  lostDays: { date: string; questions: number; cause: Message; reason: string | null }[];
}

/** A pair, turned so that `a` is the one that the page is about. */
export interface Match extends Pair {
  names: [a: string, b: string];
  entrants: [a: PublicContestant, b: PublicContestant];
  models: ModelsBehind[];
  /** One of the two has left the roster, so no more sweeps will compare them. */
  isOver: boolean;
  path: string;
}

/** The models that earned an agent's score. */
export interface ModelsBehind {
  name: string;
  models: readonly PlayedModel[];
}

export interface SweepVoids extends OperatorVoids {
  /** The names of the ranked agents with the voids and excuses undone. Null if that is the table's own order. */
  order: string[] | null;
  /** The names of those who would then lose their rank. */
  dropped: string[];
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
        const { excused } = day.run;
        const cause = excused ? message("excused by the operator") : lossWords(day.run);
        return { date: day.sweep.date, questions: lostIn(day), cause, reason: excused?.reason ?? null };
      }),
  };
}

export function sweepVoidsOf(record: PublicRecord, ranking: Ranking): SweepVoids {
  const { operatorVoids, orderWithoutVoids: order } = voidsEffectOf(record, ranking);
  const dropped = ranking.forecasters.filter(
    ({ agent, rank }) => order && rank !== null && !order.some((placed) => placed.agent === agent),
  );
  return { ...operatorVoids, order: order?.map(({ name }) => name) ?? null, dropped: dropped.map(({ name }) => name) };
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
      const models = [ofA ?? [], ofB ?? []].flat().map(({ name, models }) => ({ name, models }));
      return pair
        ? { ...pair, names: [a.name, b.name], entrants: [a, b], models, isOver: a.isRetired || b.isRetired }
        : [];
    }),
  );
}

/** Each pair once, with the higher-placed contestant first. */
export function distinctMatches(matches: Match[]): Match[] {
  const seen = new Set<string>();
  return matches.filter(({ path }) => !seen.has(path) && seen.add(path));
}
