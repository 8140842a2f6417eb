// The site's verdicts, as whole sentences. Each claims only what the published figures confirm.
import type { PairVerdict } from "../contract/standings.js";
import { pairVerdictOf, sideOfZero } from "../contract/standings.js";
import type { MetricsJson } from "../record/documents/metrics.js";
import type { ForecastFigures } from "../record/figures/forecasts.js";
import { isCopy } from "../text/early-signs.js";
import { type Message, message } from "../text/message.js";
import { earnedByWords } from "../text/models.js";
import type { Match, ModelsBehind, Standing } from "./data/standings.js";
import { crowdVerdictWords } from "./labels.js";
import type { Words } from "./language/words.js";

/** A longer list of names ends in a count. */
const mostNames = 3;

export function crowdSentence(metrics: MetricsJson, standings: Standing[], words: Words): string {
  const { say } = words;
  const { markets_resolved: count } = metrics.forecast_accuracy;
  if (count === 0) return noResultSentence(metrics, words);
  const confirmed = (side: string): Standing[] =>
    standings.filter(({ accuracy }) => accuracy?.vsCrowd?.confirmed && accuracy.vsCrowd.verdict === side);
  const [better, worse] = [confirmed("better"), confirmed("worse")];
  const values = {
    count,
    better: namesOf(better, words),
    betterCount: better.length,
    worse: namesOf(worse, words),
    worseCount: worse.length,
  };
  if (better.length + worse.length === 0)
    return say(
      "After {count, plural, one {# resolved question} other {# resolved questions}}, no agent is confirmed better or worse than the market.",
      values,
    );
  if (better.length === 0)
    return say(
      "After {count, plural, one {# resolved question} other {# resolved questions}}, no agent is confirmed better than the market, and {worse} {worseCount, plural, one {is} other {are}} confirmed worse.",
      values,
    );
  if (worse.length === 0)
    return say(
      "After {count, plural, one {# resolved question} other {# resolved questions}}, {better} {betterCount, plural, one {is} other {are}} confirmed better than the market.",
      values,
    );
  return say(
    "After {count, plural, one {# resolved question} other {# resolved questions}}, {better} {betterCount, plural, one {is} other {are}} confirmed better than the market, and {worse} {worseCount, plural, one {is} other {are}} confirmed worse.",
    values,
  );
}

function noResultSentence({ season_start, generated_at, forecast_accuracy }: MetricsJson, words: Words): string {
  const { say } = words;
  if (forecast_accuracy.markets_open > 0)
    return say(
      "It is too early to say: the agents have forecast {count, plural, one {# question} other {# questions}} with no result yet.",
      { count: forecast_accuracy.markets_open },
    );
  if (season_start === null) return say("This is the pre-season: play is practice, and no result counts yet.");
  if (!(Date.parse(season_start) / 1000 > generated_at))
    return say("It is too early to say: no forecast has been scored yet.");
  return say("This is the pre-season: play is practice until Season 1 begins, on {date}.", {
    date: words.longDate(season_start.slice(0, 10)),
  });
}

/** Null until an agent has a rank. */
export function leaderSentence(standings: Standing[], matches: Match[], words: Words): string | null {
  const { say } = words;
  const ranked = standings.filter(({ accuracy }) => accuracy?.rank);
  const [first, ...rivals] = ranked;
  if (!first) return null;
  const gapOf = ({ accuracy }: Standing): number => accuracy?.vsCrowd?.meanDiff ?? Infinity;
  const rankScoreOf = (standing: Standing): number => standing.accuracy?.rankScore ?? gapOf(standing);
  const tied = ranked.filter((standing) => rankScoreOf(standing) === rankScoreOf(first));
  const unranked = standings.filter((standing) => !ranked.includes(standing) && gapOf(standing) < gapOf(first));
  const sentences = [
    tied.length > 1
      ? say("{names} are level at the top.", { names: namesOf(tied, words) })
      : firstPlaceSentence(first, rivals, matches, words),
    tied.length === 1 && first.contestant.isRetired && say("{name} is now retired.", { name: first.contestant.name }),
    unranked.length > 0 &&
      say("{names} scored better, but on too few questions for a rank.", { names: namesOf(unranked, words) }),
  ];
  return sentences.filter(Boolean).join(" ");
}

function firstPlaceSentence(first: Standing, rivals: Standing[], matches: Match[], words: Words): string {
  const { say } = words;
  const { key, name } = first.contestant;
  const rivalsWith = (verdict: PairVerdict): Standing[] =>
    rivals.filter(({ contestant }) => {
      const match = matches.find(({ a, b }) => a === key && b === contestant.key);
      return (match ? pairVerdictOf(match) : "too-early") === verdict;
    });
  const against = (verdict: PairVerdict, sentence: Message): string | false =>
    rivalsWith(verdict).length > 0 && say(sentence, { name, rivals: namesOf(rivalsWith(verdict), words) });
  const beaten = rivalsWith("beats").length;
  if (beaten === rivals.length) {
    const [, worstRank = 1] = first.accuracy?.rankRange ?? [];
    if (worstRank > 1)
      return say("{name} ranks first so far, but the strict reading does not confirm that place.", { name });
    if (rivals.length === 0) return say("{name} is the only agent with a rank so far.", { name });
    return say("{name} ranks first, and is confirmed to beat every ranked rival.", { name });
  }
  return (
    against(
      "loses",
      message("{name} ranks first so far, but is behind {rivals} on the questions that both answered."),
    ) ||
    against(
      "not-strict",
      message("{name} ranks first so far, but against {rivals} the strict reading confirms nothing."),
    ) ||
    (beaten > 0 &&
      (against("too-close", message("{name} ranks first so far, but against {rivals} it is too close to call.")) ||
        against("too-early", message("{name} ranks first so far, but against {rivals} it is too early to call.")))) ||
    say("{name} ranks first so far, but no lead over a rival is confirmed yet.", { name })
  );
}

/** An agent against the crowd, in a few words. It tells a copy, and a lead that only the strict reading withholds. */
export function standingVerdictWords(accuracy: ForecastFigures | null): Message {
  if (accuracy?.vsCrowd?.verdict === "inconclusive" && isCopy(accuracy)) return message("copies the price");
  if (!isWithheldByStrictReading(accuracy)) return crowdVerdictWords(accuracy?.vsCrowd);
  return accuracy?.vsCrowd?.verdict === "better"
    ? message("looks better, but not confirmed by the strict reading")
    : message("looks worse, but not confirmed by the strict reading");
}

/** Where the agent stands against the crowd, and on how many questions. */
export function agentSummary(
  { contestant, accuracy }: Pick<Standing, "contestant" | "accuracy">,
  words: Words,
): string {
  const { say } = words;
  const { name } = contestant;
  if (!accuracy?.vsCrowd) return say("{name} has no scored forecast yet.", { name });
  return say(
    "{name} against the crowd, after {count, plural, one {# scored question} other {# scored questions}}: {verdict}.",
    { name, count: accuracy.n, verdict: say(standingVerdictWords(accuracy)) },
  );
}

export function isWithheldByStrictReading(accuracy: ForecastFigures | null): boolean {
  if (!accuracy?.vsCrowd) return false;
  const { verdict, confirmed, sequence } = accuracy.vsCrowd;
  return !confirmed && verdict !== "inconclusive" && sideOfZero(sequence) === verdict;
}

/** What every page and card calls a pair that has no winner. */
export const undecidedWords = {
  "not-strict": message("Not confirmed by the strict reading"),
  "too-close": message("Too close to call"),
  "too-early": message("Too early to call"),
};

/** `Claude beats Grok`, or `Too close to call`. */
export function matchVerdict(match: Match, { say }: Words): string {
  const verdict = pairVerdictOf(match);
  if (verdict === "beats" || verdict === "loses") return say("{winner} beats {loser}", winnerAndLoser(match));
  return say(undecidedWords[verdict]);
}

/** The verdict with its sample, as a sentence. */
export function matchSummary(match: Match, { say }: Words): string {
  const values = { ...winnerAndLoser(match), count: match.n };
  const verdict = pairVerdictOf(match);
  if (verdict === "too-early")
    return say(
      "Too early to call, on the {count, plural, one {# question} other {# questions}} that both answered.",
      values,
    );
  if (verdict === "too-close")
    return say(
      "Too close to call, on the {count, plural, one {# question} other {# questions}} that both answered.",
      values,
    );
  if (verdict === "not-strict")
    return say(
      "{winner} leads {loser} on the {count, plural, one {# question} other {# questions}} that both answered, but the strict reading does not confirm it.",
      values,
    );
  return say(
    "{winner} beats {loser}, on the {count, plural, one {# question} other {# questions}} that both answered.",
    values,
  );
}

function winnerAndLoser({ a, winner, interval, names }: Match): { winner: string; loser: string } {
  const isFirstAhead = winner === null ? sideOfZero(interval) === "better" : winner === a;
  return isFirstAhead ? { winner: names[0], loser: names[1] } : { winner: names[1], loser: names[0] };
}

export const modelsBehind = message("The models behind the scores: {models}.");

/** Which models earned the scores of these agents, or nothing. */
export function modelsList(rows: readonly ModelsBehind[]): string {
  return rows
    .flatMap(({ name, models }) => (earnedByWords(models) ? `${name}: ${earnedByWords(models)}` : []))
    .join("; ");
}

export function modelsSentence(rows: readonly ModelsBehind[], { say }: Words): string {
  const models = modelsList(rows);
  return models && say(modelsBehind, { models });
}

/** `Ann, Bob and Cy`, or `Ann, Bob and 4 more`. */
export function namesOf(standings: Standing[], words: Words): string {
  const names = standings.map(({ contestant }) => contestant.name);
  if (names.length <= mostNames) return words.list(names);
  const named = names.slice(0, mostNames - 1);
  return words.say("{names} and {count, number} more", { names: named.join(", "), count: names.length - named.length });
}
