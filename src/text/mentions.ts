import type { Market } from "../contract/market.js";
import type { Answer, Entry, Round, Sweep, SweptMarket } from "../contract/records.js";
import { toProbabilities } from "../contract/units.js";
import { cleanLine } from "./clean.js";
import { formatPercent } from "./format.js";
import { resolutionWords } from "./markets.js";
import { maxLineChars } from "./output-lines.js";
import { phrases } from "./phrases.js";
import { confidenceWords, exitWords, pickWords } from "./rounds.js";
import { missedWord, sweptMarketWords } from "./sweeps.js";

/** A market that a run was asked about. */
export interface Asked {
  market: Market;
  /** In a sweep that has the run's answer. */
  answer: Answer | null;
  /** What the run said, what the crowd said, and the result. */
  words: string;
}

export function askedOf(play: Round | Sweep, runId: number): Asked[] {
  if ("entries" in play) {
    const entry = play.entries.find((each) => each.runId === runId);
    return entry ? [{ market: play.market, answer: null, words: betBesideCrowd(entry, play) }] : [];
  }
  const answers = play.runs.find((run) => run.runId === runId)?.answers ?? [];
  return play.markets.map((swept, position) => {
    const answer = answers[position] ?? null;
    return { market: swept.market, answer, words: forecastBesideCrowd(answer, swept) };
  });
}

/** A sweep's answer with names for ids, a line for each market. Empty if it has no forecast at all. */
export function namedAnswerLines(asked: Asked[]): string[] {
  if (!asked.some(({ answer }) => answer && "probabilities" in answer)) return [];
  return asked.map(({ market: { question, outcomes }, answer }) => {
    const chances =
      answer && "probabilities" in answer
        ? phrases(
            ...outcomes.map((outcome, index) => `${outcome} ${formatPercent(answer.probabilities[index] ?? null)}`),
          )
        : `${missedWord}: ${answer?.missed}`;
    return cleanLine(`${question} → ${chances}`).slice(0, maxLineChars);
  });
}

/** Null if the run spoke of the market anywhere but in its answer. */
export function fewMentionsWords(mentions: { kind: string }[]): string | null {
  if (mentions.length === 0) return "The run's output never mentions this market.";
  return mentions.every(({ kind }) => kind === "answer") ? "Only the answer mentions this market." : null;
}

/** `Owls: it said 12%, the crowd 55% · resolved: Owls`. The outcome is the winner, or until there is one the first. */
function forecastBesideCrowd(answer: Answer | null, swept: SweptMarket): string {
  const { outcomes, prices } = swept.market;
  const index = Math.max(0, outcomes.indexOf(swept.status.result?.winner ?? ""));
  const own =
    answer && "probabilities" in answer
      ? `it said ${formatPercent(answer.probabilities[index] ?? null)}`
      : "no forecast";
  const crowd = formatPercent(toProbabilities(prices)[index] ?? null);
  return phrases(`${outcomes[index]}: ${own}, the crowd ${crowd}`, sweptMarketWords(swept));
}

function betBesideCrowd(entry: Entry, { market, status }: Round): string {
  const { bet } = entry;
  const index = Math.max(0, market.outcomes.indexOf(bet?.outcome ?? ""));
  const crowd = formatPercent(toProbabilities(market.prices)[index] ?? null);
  const own = bet ? `bet ${pickWords(bet)}, ${confidenceWords(bet)}` : exitWords(entry);
  return phrases(own, `the crowd had ${market.outcomes[index]} at ${crowd}`, resolutionWords(status));
}
