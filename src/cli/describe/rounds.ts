import { exclusionsOf } from "../../contract/counting.js";
import type { Bet, Entry, Round } from "../../contract/records.js";
import { formatDateTime, formatMoney, formatProfit, formatUtc } from "../../text/format.js";
import { heads } from "../../text/heads.js";
import { closesWords, pricesWords } from "../../text/markets.js";
import { phrases } from "../../text/phrases.js";
import { worthWords } from "../../text/positions.js";
import {
  confidenceWords,
  decidedWords,
  exitWords,
  pickWords,
  roundStateWords,
  scoreWord,
  stakeWords,
} from "../../text/rounds.js";
import { failureWords } from "../../text/runs.js";
import { preSeasonWord } from "../../text/status.js";
import { facts, paragraphs } from "./layout.js";
import { describeRun } from "./runs.js";
import { table } from "./table.js";

export function describeRounds(rounds: Round[]): string {
  if (rounds.length === 0) return "There are no rounds to show.";
  return table(rounds, [
    { head: "Round", cell: ({ id }) => id, right: true },
    { head: heads.started, cell: ({ startedAtMs }) => formatDateTime(startedAtMs) },
    { head: "Kind", cell: ({ kind, season }) => (season === null ? `${kind}, ${preSeasonWord}` : kind) },
    { head: heads.question, cell: ({ market }) => market.question, maxWidth: 50 },
    {
      head: "Bets",
      cell: ({ entries }) => `${entries.filter(({ bet }) => bet).length}/${entries.length}`,
      right: true,
    },
    { head: heads.state, cell: roundStateWords, maxWidth: 40 },
  ]);
}

/** Narrow, so that it reads at 80 columns above the bets. */
export function describePendingRounds(rounds: Round[]): string {
  if (rounds.length === 0) return "No round awaits its result.";
  const question = (round: Round): string => phrases(...exclusionsOf(round), round.market.question);
  return table(rounds, [
    { head: "Round", cell: ({ id }) => id, right: true },
    { head: heads.question, cell: question, maxWidth: 48 },
    { head: heads.state, cell: roundStateWords },
  ]);
}

export function describeRound(round: Round): string {
  const { market } = round;
  const heading = facts([
    [`Round ${round.id}`, market.question],
    ["Market", phrases(market.id, market.category, pricesWords(market), closesWords(market))],
    [
      "Played",
      phrases(formatUtc(round.startedAtMs), round.kind, round.season === null && preSeasonWord, stakeWords(round)),
    ],
    [heads.state, phrases(roundStateWords(round), round.void?.reason)],
    ["Priced", round.listedNow && formatUtc(round.listedNow.seenAtMs)],
  ]);
  return paragraphs(heading, ...round.entries.map(describeEntry));
}

/** The bet with its result or its present worth, or why there is none. */
export function betWords(entry: Entry): string {
  const { bet, score } = entry;
  if (!bet) return exitWords(entry);
  const result = score && `${scoreWord(score)} ${formatProfit(score.profitMicros)}`;
  return phrases(describeBet(bet), result, bet.valueNowMicros !== undefined && worthWords(bet));
}

function describeEntry(entry: Entry): string {
  const { name, bet } = entry;
  return facts([
    [name, betWords(entry)],
    ["", bet?.rationale],
    ["", bet?.quote && `“${bet.quote}”`],
    ["", entry.failure && failureWords(entry.failure)],
    ["", describeRun(entry)],
  ]);
}

function describeBet(bet: Bet): string {
  return phrases(
    pickWords(bet),
    `${formatMoney(bet.sharesMicros)} shares for ${formatMoney(bet.costMicros)} (${bet.orders})`,
    `${confidenceWords(bet)} ${decidedWords(bet)}`,
  );
}
