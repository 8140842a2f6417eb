// One market's story, for the command and the console.
import type {
  MarketStory,
  PriceMoment,
  RecordedResult,
  StoryForecast,
  StoryLine,
  StoryPrices,
  StorySweep,
} from "../contract/market-story.js";
import type { Round } from "../contract/records.js";
import { formatCents, formatDateTime, formatPercent, formatSigned, formatUtc, listWords, noFigure } from "./format.js";
import { heads } from "./heads.js";
import { closesWords, eligibilityWords, resolutionWords } from "./markets.js";
import { phrases } from "./phrases.js";
import { priceAgeWords } from "./positions.js";
import { stakeWords } from "./rounds.js";
import { preSeasonWord } from "./status.js";
import { lostToInfrastructureWords, missedWord } from "./sweeps.js";

export type Fact = [label: string, words: string];

const momentWords: Record<PriceMoment, string> = {
  sweep: "sweep",
  "sweep-end": "sweep end",
  round: "round",
  close: "close",
  latest: "now",
};

const momentLabels: Record<PriceMoment, string> = {
  sweep: "At the sweep",
  "sweep-end": "At the sweep's end",
  round: "At the round",
  close: "At the close",
  latest: "Now",
};

export const storyHeads = {
  forecast: "Forecast",
  line: "Line",
  stamped: "Stamped",
  rules: "Rules",
  link: "Page",
} as const;

export function questionWords({ market }: MarketStory): string {
  return market?.question ?? "A vetoed market, whose question was not kept";
}

export function rulesWords({ market, candidate }: MarketStory): string {
  return market?.description.trim() || (candidate ? "The venue gives none." : "None were recorded.");
}

/** `7`, or `12, once 7` for a market that the venue renumbered. */
export function idsWords({ ids: [id = noFigure, ...former] }: MarketStory): string {
  return former.length > 0 ? `${id}, once ${listWords(former)}` : id;
}

/** What the benchmark has done with the market. */
export function playWords({ sweep, round, vetoed }: MarketStory): string {
  const play = phrases(sweep && `swept ${sweep.date}`, round && `round ${round.id}`);
  return phrases(play || "neither swept nor played", vetoed && "vetoed");
}

/** Labelled facts that only some markets have: each result and void, and whether it may have a round. */
export function turnsOf(story: MarketStory): Fact[] {
  const { results, sweep, round, candidate, venueUnreachable } = story;
  const turns: [string, string | null | undefined | false][] = [
    ...results.map((result, index): [string, string] => [index === 0 ? "Result" : "Corrected", resultWords(result)]),
    ["Sweep void", sweep?.void?.reason],
    ["Void in sweep", sweep?.marketVoid?.reason],
    ["Round void", round?.void?.reason],
    ["Eligible", candidate && !round && eligibilityWords(candidate)],
    ["Venue", venueUnreachable && "It did not answer, so this is from the record alone."],
  ];
  return turns.flatMap(([label, words]) => (words ? [[label, words]] : []));
}

/** All that is known of the market itself, with a fact for each paragraph of its rules. */
export function factsOf(story: MarketStory): Fact[] {
  const { market, status, conditionId } = story;
  const rules = rulesWords(story).split(/\n+/);
  const link: Fact[] = market?.link ? [[storyHeads.link, market.link]] : [];
  return [
    [heads.question, questionWords(story)],
    ["Market", phrases(idsWords(story), market?.category, market && closesWords(market))],
    ["Condition id", conditionId],
    [heads.state, phrases(status && resolutionWords(status), playWords(story))],
    ...turnsOf(story),
    ...rules.map((text, index): Fact => [index === 0 ? storyHeads.rules : "", text]),
    ...link,
  ];
}

function resultWords(recorded: RecordedResult): string {
  const { state, result, recordedAtMs } = recorded;
  const what = result || state === "void" ? resolutionWords(recorded) : "taken back";
  return phrases(
    result ? `${what} at ${formatUtc(result.resolvedAtMs)}` : what,
    recordedAtMs !== null && `seen ${formatDateTime(recordedAtMs)}`,
  );
}

export function momentLabel({ moment, atMs }: StoryPrices, nowMs: number): string {
  return moment === "latest" ? `Now (${priceAgeWords(atMs, nowMs)})` : momentLabels[moment];
}

/** One outcome's price through time: `Owls: sweep 62¢ → round 60¢ → close 81¢`. It is the winner, if there is one. */
export function pricePathWords({ prices, status, nowMs }: MarketStory): string {
  const outcome = status?.result?.winner ?? prices[0]?.outcomes[0] ?? "";
  const steps = prices.flatMap(({ moment, atMs, outcomes, prices: each }) => {
    const price = each[outcomes.indexOf(outcome)];
    const age = moment === "latest" ? ` (${priceAgeWords(atMs, nowMs)})` : "";
    return price === undefined ? [] : `${momentWords[moment]} ${formatCents(price)}${age}`;
  });
  return steps.length > 0 ? `${outcome}: ${steps.join(" → ")}` : "";
}

/** Which sweep the forecasts are from, and why they have no score if they have none. */
export function sweepScopeWords(sweep: StorySweep): string {
  return phrases(`sweep of ${sweep.date}`, sweep.season === null && preSeasonWord, scoringWords(sweep));
}

function scoringWords({ sealed, scoring, resolvedBeforeSeal, void: voided, marketVoid }: StorySweep): string {
  if (!sealed) return "running";
  if (voided || marketVoid) return "void, so unscored";
  if (resolvedBeforeSeal) return "unscored: it resolved before the seal";
  return { open: "not scored yet", scored: "lower Brier is better", unscored: "unscored: no outcome won" }[scoring];
}

export function roundScopeWords(round: Round): string {
  const { id, kind, season, state } = round;
  return phrases(
    `round ${id}`,
    kind !== "regular" && kind,
    season === null && preSeasonWord,
    stakeWords(round),
    (state === "void" || state === "running") && state,
  );
}

/** `Owls 62% · Foxes 38%`. */
export function chancesWords(outcomes: string[], probabilities: number[]): string {
  return phrases(...probabilities.map((chance, index) => `${outcomes[index]} ${formatPercent(chance)}`));
}

export function forecastWords({ answer, status, excused }: StoryForecast, { outcomes }: StorySweep): string {
  if (answer && "probabilities" in answer) return chancesWords(outcomes, answer.probabilities);
  if (excused) return `${missedWord}, and excused: ${excused.reason}`;
  if (answer) return `${missedWord}: ${answer.missed}`;
  return status === "running" ? "running" : lostToInfrastructureWords;
}

export function formatVsCrowd(difference: number | null): string {
  return difference === null ? noFigure : formatSigned(difference, 3);
}

export function stampedWords({ stamp }: StoryLine): string {
  return stamp ? formatDateTime(stamp.timeMs) : "no";
}

export function stampWords({ stamp }: StoryLine): string {
  return stamp ? `${formatUtc(stamp.timeMs)} by ${stamp.authority}, at line ${stamp.seq}` : "No stamp covers it.";
}
