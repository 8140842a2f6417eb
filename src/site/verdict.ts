// The two answers that the home page leads with. Each claims only what the published figures confirm.
import type { PairVerdict } from "../contract/standings.js";
import { pairVerdictOf } from "../contract/standings.js";
import type { MetricsJson } from "../record/documents/metrics.js";
import { formatLongDate } from "../text/calendar.js";
import { listWords } from "../text/format.js";
import type { Match, Standing } from "./data/standings.js";
import { counted } from "./words.js";

/** More names than this are given as a count. */
const mostNames = 3;

export function crowdSentence(metrics: MetricsJson, standings: Standing[]): string {
  const { markets_resolved: resolved, markets_open: open } = metrics.forecast_accuracy;
  if (resolved === 0) return noResultSentence(metrics, open);
  const confirmed = (side: string): string[] =>
    standings.flatMap(({ contestant, accuracy }) =>
      accuracy?.vsCrowd?.confirmed && accuracy.vsCrowd.verdict === side ? contestant.name : [],
    );
  const are = (names: string[]): string => `${namesOrCount(names)} ${names.length === 1 ? "is" : "are"}`;
  const [better, worse] = [confirmed("better"), confirmed("worse")];
  const after = `After ${counted(resolved, "resolved question")},`;
  if (better.length + worse.length === 0) return `${after} no agent is confirmed better or worse than the market.`;
  const first = `${after} ${better.length > 0 ? are(better) : "no agent is"} confirmed better than the market`;
  return worse.length > 0 ? `${first}, and ${are(worse)} confirmed worse.` : `${first}.`;
}

/** Null until an agent has a rank. */
export function leaderSentence(standings: Standing[], matches: Match[]): string | null {
  const ranked = standings.filter(({ accuracy }) => accuracy?.rank);
  const [first] = ranked;
  if (!first) return null;
  const gapOf = ({ accuracy }: Standing): number => accuracy?.vsCrowd?.meanDiff ?? Infinity;
  const namesOf = (some: Standing[]): string => namesOrCount(some.map(({ contestant }) => contestant.name));
  const rankScoreOf = (standing: Standing): number => standing.accuracy?.rankScore ?? gapOf(standing);
  const tied = ranked.filter((standing) => rankScoreOf(standing) === rankScoreOf(first));
  const lead = tied.length > 1 ? `${namesOf(tied)} are level at the top.` : firstPlaceSentence(first, ranked, matches);
  const unranked = standings.filter((standing) => !ranked.includes(standing) && gapOf(standing) < gapOf(first));
  return unranked.length > 0
    ? `${lead} ${namesOf(unranked)} scored better, but on too few questions for a rank.`
    : lead;
}

function firstPlaceSentence({ contestant: leader, accuracy }: Standing, ranked: Standing[], matches: Match[]): string {
  const rivals = ranked.slice(1).map(({ contestant }) => contestant);
  const name = leader.isRetired ? `${leader.name}, now retired,` : leader.name;
  const rivalsWith = (outcome: PairVerdict): string[] =>
    rivals.flatMap(({ key, name: rival }) => {
      const match = matches.find(({ a, b }) => a === leader.key && b === key);
      return (match ? pairVerdictOf(match) : "too-early") === outcome ? rival : [];
    });
  const [beaten, above] = [rivalsWith("beats"), rivalsWith("loses")];
  const leads = `${name} ranks first so far, but`;
  if (beaten.length === rivals.length) {
    const [, worstRank = 1] = accuracy?.rankRange ?? [];
    if (worstRank > 1) return `${leads} the strict reading does not confirm that place.`;
    if (rivals.length === 0) return `${name} is the only agent with a rank so far.`;
    return `${name} ranks first, and is confirmed to beat every ranked rival.`;
  }
  if (above.length > 0) return `${leads} is behind ${namesOrCount(above)} on the questions that both answered.`;
  if (beaten.length === 0) return `${leads} no lead over a rival is confirmed yet.`;
  const unconfirmed = rivalsWith("not-strict");
  if (unconfirmed.length > 0)
    return `${leads} against ${namesOrCount(unconfirmed)} the strict reading confirms nothing.`;
  const isEarly = rivalsWith("too-close").length === 0;
  const undecided = isEarly ? rivalsWith("too-early") : rivalsWith("too-close");
  return `${leads} against ${namesOrCount(undecided)} it is too ${isEarly ? "early" : "close"} to call.`;
}

function noResultSentence({ season_start, generated_at }: MetricsJson, open: number): string {
  if (open > 0)
    return `It is too early to say: the agents have forecast ${counted(open, "question")} with no result yet.`;
  if (season_start === null) return "This is the pre-season: play is practice, and no result counts yet.";
  if (!(Date.parse(season_start) / 1000 > generated_at))
    return "It is too early to say: no forecast has been scored yet.";
  return `This is the pre-season: play is practice until Season 1 begins, on ${formatLongDate(season_start.slice(0, 10))}.`;
}

function namesOrCount(names: string[]): string {
  return names.length > mostNames ? counted(names.length, "agent") : listWords(names);
}
