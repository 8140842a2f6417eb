import type { MarketStatus } from "../../contract/market.js";
import type { VoidPreview } from "../../contract/operations.js";
import type { Bet, Entry, Round, Score } from "../../contract/records.js";
import { fromMicros } from "../../contract/units.js";
import {
  formatCents,
  formatDateTime,
  formatMoney,
  formatPercent,
  formatSigned,
  formatStopwatch,
} from "../../text/format.js";
import { facts, paragraphs, phrases } from "./layout.js";
import { describePrices } from "./markets.js";
import { describeFailure, describeRun } from "./runs.js";
import { table } from "./table.js";

const withoutBet = {
  timeout: "forfeit: no bet in time",
  crash: "forfeit: ended without a bet",
  infra: "stopped, through no fault of its own",
};

export function describeRounds(rounds: Round[]): string {
  if (rounds.length === 0) return "There are no rounds to show.";
  return table(rounds, [
    { head: "Round", cell: ({ id }) => id, right: true },
    { head: "Started (UTC)", cell: ({ startedAtMs }) => formatDateTime(startedAtMs) },
    { head: "Kind", cell: ({ kind, season }) => (season === null ? `${kind}, pre-season` : kind) },
    { head: "Question", cell: ({ market }) => market.question, maxWidth: 50 },
    {
      head: "Bets",
      cell: ({ entries }) => `${entries.filter(({ bet }) => bet).length}/${entries.length}`,
      right: true,
    },
    { head: "State", cell: describeState, maxWidth: 40 },
  ]);
}

export function describeRound(round: Round): string {
  const { market } = round;
  const heading = facts([
    [`Round ${round.id}`, market.question],
    [
      "Market",
      phrases(market.id, market.category, describePrices(market), `closes ${formatDateTime(market.closesAtMs)} UTC`),
    ],
    [
      "Played",
      phrases(
        `${formatDateTime(round.startedAtMs)} UTC`,
        round.kind,
        round.season === null && "pre-season",
        `stake ${fromMicros(round.stakeMicros)}`,
      ),
    ],
    ["State", phrases(describeState(round), round.void?.reason)],
  ]);
  return paragraphs(heading, ...round.entries.map(describeEntry));
}

export function describeVoid({ round, resultKnown, changes }: VoidPreview): string {
  const warning = resultKnown ? " Its result was already known, and the public incident says so." : "";
  return paragraphs(
    `Round ${round.id} is void.${warning}`,
    changes.length > 0 &&
      table(changes, [
        { head: "Agent", cell: ({ name }) => name },
        {
          head: "Profit",
          cell: ({ profitBefore, profitAfter }) => `${formatSigned(profitBefore)} → ${formatSigned(profitAfter)}`,
        },
        { head: "Rank", cell: ({ rankBefore, rankAfter }) => `${rankBefore} → ${rankAfter}` },
      ]),
  );
}

export function describeResolution({ state, result }: MarketStatus): string {
  if (result) return `resolved: ${result.winner ?? "split"}`;
  return state === "waiting" ? "closed, awaiting its result" : state;
}

function describeState(round: Round): string {
  if (round.void) return `void (${round.void.cause})`;
  return round.state === "running" ? "running" : describeResolution(round.status);
}

function describeEntry(entry: Entry): string {
  const { name, bet, score, exitReason } = entry;
  const noBet = exitReason === null || exitReason === "bet" ? "running" : withoutBet[exitReason];
  return facts([
    [name, bet ? phrases(describeBet(bet), score && describeScore(score)) : noBet],
    ["", bet?.rationale],
    ["", bet?.quote && `“${bet.quote}”`],
    ["", describeFailure(entry)],
    ["", describeRun(entry)],
  ]);
}

function describeBet({ outcome, sharesMicros, costMicros, confidence, decidedMs, orders }: Bet): string {
  return phrases(
    `${outcome} at ${formatCents(costMicros / sharesMicros)} after ${formatStopwatch(decidedMs)}`,
    `${formatMoney(sharesMicros)} shares for ${formatMoney(costMicros)} (${orders})`,
    `confidence ${formatPercent(confidence)}`,
  );
}

function describeScore({ won, profitMicros }: Score): string {
  const result = won ? "won" : "lost";
  return `${won === null ? "push" : result} ${formatSigned(fromMicros(profitMicros))}`;
}
