import type {
  ForecastChange,
  ForecastPlace,
  ForecastStanding,
  Interval,
  RankRange,
  StandingChange,
  Standings,
} from "../contract/standings.js";
import { formatCount, formatPercent, formatSigned, noFigure } from "./format.js";
import { phrases } from "./phrases.js";
import { preSeasonWord, seasonWords } from "./status.js";
import { lostToInfrastructureWords } from "./sweeps.js";

/** A table's name, and what it covers. */
export interface Caption {
  name: string;
  scope: string;
}

export function forecastsCaption({ sweeps, marketsResolved, marketsOpen }: Standings): Caption {
  const markets = `${formatCount(marketsResolved, "market")} resolved, ${marketsOpen} open`;
  return { name: "Forecasts", scope: phrases(formatCount(sweeps, "sweep"), markets, "lower is better") };
}

export function bettingCaption({ roundsCounted }: Standings): Caption {
  return { name: "Betting", scope: `${formatCount(roundsCounted, "regular round")} counted` };
}

export const rehearsalWarning = "REHEARSAL on replayed markets. These are not results of the benchmark.";

export const usageCaption: Caption = { name: "Usage", scope: "self-checks and void rounds included" };

export function formatRank(rank: number | null | undefined): string {
  return String(rank ?? noFigure);
}

/** A difference between Brier scores: `-0.0097`. Agents are often within 0.001 of the crowd, hence four decimals. */
export function formatDifference(difference: number): string {
  return formatSigned(difference, 4);
}

/** `0.076 to 0.091`, or nothing if there is no interval. */
export function formatInterval(interval: Interval | null | undefined, formatEnd: (end: number) => string): string {
  return interval?.map((end) => formatEnd(end)).join(" to ") ?? "";
}

export function formatPValue(p: number): string {
  return p < 0.001 ? "p<0.001" : `p=${p.toFixed(3)}`;
}

/** Profit as a share of what was staked: `+15.0%`. */
export function formatRoi(roi: number): string {
  return `${formatSigned(roi * 100, 1)}%`;
}

/** `inconclusive`, `better (unconfirmed)`, `worse (confirmed)`. */
export function verdictWords({ verdict, confirmed }: ForecastPlace["vsCrowd"]): string {
  return verdict === "inconclusive" ? verdict : `${verdict} (${confirmed ? "confirmed" : "unconfirmed"})`;
}

/** `30 lost to infrastructure`. That is said as a fact only if none rests on the agent's or operator's word. */
export function lostForecastsWords({
  lostToInfrastructure: count,
  answered,
  coverage,
}: Partial<Pick<ForecastStanding, "lostToInfrastructure" | "answered" | "coverage">>): string {
  return `${count} ${answered === coverage ? lostToInfrastructureWords : "excused or reported lost"}`;
}

/** `1 → 2`, or the rank alone if it stays. */
export function rankChangeWords({ rankBefore, rankAfter, rankedBefore, rankedAfter }: StandingChange): string {
  return changeWords(rankedBefore ? String(rankBefore) : "none", rankedAfter ? String(rankAfter) : "none");
}

export function forecastChangeWords({
  before,
  after,
}: ForecastChange): Record<"rank" | "rankScore" | "answered", string> {
  const rank = (place: ForecastPlace): string => String(place.rank ?? "none");
  return {
    rank: changeWords(rank(before), rank(after)),
    rankScore: changeWords(formatRankScore(before.rankScore), formatRankScore(after.rankScore)),
    answered: changeWords(formatPercent(before.answered), formatPercent(after.answered)),
  };
}

/** One sentence for each claim that would appear or lapse, and each verdict or range that would change. */
export function claimChangeSentences(changes: ForecastChange[]): string[] {
  return changes.flatMap(({ name, before, after }) => {
    const changed = (what: string, wordsOf: (place: ForecastPlace) => string): string[] =>
      wordsOf(before) === wordsOf(after) ? [] : [`${name}'s ${what}: ${changeWords(wordsOf(before), wordsOf(after))}.`];
    return [
      ...before.beats
        .filter((rival) => !after.beats.includes(rival))
        .map((rival) => `${name} no longer beats ${rival}.`),
      ...after.beats.filter((rival) => !before.beats.includes(rival)).map((rival) => `${name} now beats ${rival}.`),
      ...changed("verdict against the crowd", ({ vsCrowd }) => verdictWords(vsCrowd)),
      ...changed("range of ranks", ({ rankRange }) => formatRankRange(rankRange) || "none"),
    ];
  });
}

export const noChangeWords = "No rank, score or verdict changes now.";

function changeWords(before: string, after: string): string {
  return before === after ? before : `${before} → ${after}`;
}

export function formatRankScore(rankScore: number | null): string {
  return rankScore === null ? noFigure : formatDifference(rankScore);
}

/** `1–3`, `4`, or nothing without a range. */
export function formatRankRange(range: RankRange | null | undefined): string {
  return [...new Set(range ?? [])].join("–");
}

export function selfVoidedWords(rounds: number): string {
  return `${formatCount(rounds, "round")} voided by its own account`;
}

/** Names those in the betting table who have no rank, or is empty. */
export function unrankedBettorsWords({ betting, roundsCounted }: Standings): string {
  const names = betting
    .filter(({ ranked }) => !ranked)
    .map(({ name, selfVoided }) => (selfVoided > 0 ? `${name} (${selfVoidedWords(selfVoided)})` : name));
  return roundsCounted > 0 && names.length > 0 ? `Unranked, having bet in too few rounds: ${names.join(", ")}.` : "";
}

/** `Exploratory slice: Season 2 · category sports. …`, or nothing for the whole record. */
export function sliceWords({ slice }: Standings): string {
  if (!slice) return "";
  const { season, since, category, preSeason } = slice;
  const scope = phrases(
    preSeason && preSeasonWord,
    season !== undefined && seasonWords(season),
    since !== undefined && `since ${since}`,
    category !== undefined && `category ${category}`,
  );
  return `Exploratory slice: ${scope}. It confirms nothing, because among many slices some stand out by chance.`;
}

/** `Grok (retired)` for one who has left the roster. The Crowd's row has no key. */
export function standingName({ agent, name }: { agent?: string; name: string }, { retired }: Standings): string {
  return agent !== undefined && retired.includes(agent) ? `${name} (retired)` : name;
}

/** Why the tables are empty although there has been play, or nothing. */
export function preSeasonWords({ slice, sweeps, roundsCounted, preSeason }: Standings): string {
  if (slice || sweeps + roundsCounted > 0 || preSeason.sweeps + preSeason.rounds === 0) return "";
  const played = `${formatCount(preSeason.sweeps, "sweep")} and ${formatCount(preSeason.rounds, "round")}`;
  return `Nothing counts yet: ${played} were pre-season. \`pitboss standings --pre-season\` shows them, and \`seasons\` in pitboss.toml starts Season 1.`;
}
