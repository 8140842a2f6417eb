// What the operator knew on voiding, and each figure or verdict that changed by it.
import * as z from "zod";
import { fromMicros } from "../../contract/units.js";
import { formatPercent, formatSigned, noFigure } from "../../text/format.js";
import { type Message, message } from "../../text/message.js";
import { formatRank, formatRankRange, formatRankScore } from "../../text/standings.js";
import { crowdVerdictWords } from "../labels.js";
import type { Words } from "../language/words.js";
import { countParam } from "./reading.js";

export const profitsParam = z.array(z.object({ name: z.string(), change_micros: z.int() })).nullable();

const scoreParam = z.number().min(-1).max(1).nullable();
const placeParam = z.object({
  name: z.string(),
  rank: countParam.nullable(),
  rank_range: z.tuple([countParam, countParam]).nullable(),
  rank_score: scoreParam,
  coverage: scoreParam,
  answered: scoreParam,
  verdict: z.enum(["better", "worse", "inconclusive"]),
  confirmed: z.boolean(),
  beats_names: z.array(z.string()),
});

export const roundAccountParam = z.object({ exchange_unreachable: z.boolean(), profits: profitsParam });
export const sweepAccountParam = z.object({
  exchange_unreachable: z.boolean(),
  markets: countParam,
  known_results: countParam,
  before: z.array(placeParam),
  after: z.array(placeParam),
});

type Place = z.infer<typeof placeParam>;

interface Effect {
  sentences: (string | false)[];
  points: string[];
}

const known = message("The result was already known.");
const unasked = message("The exchange could not be asked whether the result was already known.");

export function profitPoints(profits: z.infer<typeof profitsParam>, { say, figure }: Words): string[] {
  return (profits ?? [])
    .filter(({ change_micros }) => change_micros !== 0)
    .map(({ name, change_micros }) =>
      say("Change in {name}’s profit: {change} tokens", {
        name,
        change: figure(formatSigned(fromMicros(change_micros))),
      }),
    );
}

export function roundEffect(
  { profits, exchange_unreachable }: z.infer<typeof roundAccountParam>,
  words: Words,
): Effect {
  const { say } = words;
  if (!profits) return { sentences: [exchange_unreachable && say(unasked)], points: [] };
  const points = profitPoints(profits, words);
  return { sentences: [say(known), points.length === 0 && say("Nobody’s profit changed.")], points };
}

export function sweepEffect(account: z.infer<typeof sweepAccountParam>, words: Words): Effect {
  const { say } = words;
  const { markets, known_results: results, before, after } = account;
  const points = before.flatMap((was, index) => placePoints(was, after[index] ?? was, words));
  const knowledge =
    markets === 1
      ? say(known)
      : say("Results already known: {results, number} of {markets, number}.", { results, markets });
  return {
    sentences: [
      results > 0 && knowledge,
      results > 0 && points.length === 0 && say("No rank, verdict or rounded score changed at the time."),
      account.exchange_unreachable && say(unasked),
    ],
    points,
  };
}

const placeFigures: [change: Message, wordsOf: (place: Place, words: Words) => string][] = [
  [message("{name}’s rank: {before} → {after}"), ({ rank }, { say }) => (rank ? formatRank(rank) : say("no rank"))],
  [message("{name}’s possible ranks: {before} → {after}"), ({ rank_range }) => formatRankRange(rank_range) || noFigure],
  [
    message("{name}’s gap to the crowd, as ranked (lower is better): {before} → {after}"),
    ({ rank_score }, { figure }) => figure(formatRankScore(rank_score)),
  ],
  [
    message("{name}’s share of questions answered: {before} → {after}"),
    ({ answered }, { figure }) => figure(formatPercent(answered)),
  ],
  [
    message("{name}’s verdict against the crowd: {before} → {after}"),
    (place, { say }) => say(crowdVerdictWords(place)),
  ],
];

function placePoints(was: Place, is: Place, words: Words): string[] {
  const { say, figure } = words;
  const { name } = was;
  const changed = (change: Message, before: string, after: string): string[] =>
    before === after ? [] : [say(change, { name, before, after })];
  const rivalsOnlyOf = (one: Place, other: Place): string[] => {
    const others = new Set(other.beats_names);
    return one.beats_names.filter((rival) => !others.has(rival));
  };
  // Coverage is the share answered, unless some forecasts were excused or reported lost.
  const coverage = [was, is].every((place) => place.coverage === place.answered)
    ? []
    : changed(
        message("{name}’s share answered, leaving out excused questions: {before} → {after}"),
        figure(formatPercent(was.coverage)),
        figure(formatPercent(is.coverage)),
      );
  return [
    ...placeFigures.flatMap(([change, wordsOf]) => changed(change, wordsOf(was, words), wordsOf(is, words))),
    ...coverage,
    ...rivalsOnlyOf(was, is).map((rival) => say("{name} no longer beats {rival}", { name, rival })),
    ...rivalsOnlyOf(is, was).map((rival) => say("{name} now beats {rival}", { name, rival })),
  ];
}
