import { isPending, openPositionsOf } from "../../contract/positions.js";
import type { Entry, Round } from "../../contract/records.js";
import { formatMoney } from "../../text/format.js";
import { heads } from "../../text/heads.js";
import { priceMoveWords } from "../../text/positions.js";
import {
  confidenceWords,
  decidedWords,
  exitWords,
  formatAveragePrice,
  picksWords,
  roundStateWords,
  scoreWord,
} from "../../text/rounds.js";
import { switchedWord } from "../../text/runs.js";
import { bad, dim, joined, type Line, plain, type Span, spaces, strong, warn } from "../layout/line.js";
import { labelled, type Paragraph, paragraph } from "../layout/paragraph.js";
import { type Column, table } from "../layout/table.js";
import { type Context, type Page, type Section, sectionOf, toneOf, whenLoaded } from "./page.js";
import { positionsSection, positionsSummary, stalePriceLines, worthColumn } from "./positions.js";
import { profit, roundState, roundTarget, stateValue, timeColumn, uncountedAs } from "./record-spans.js";

const betIndent = 5;
const latestCount = 30;

export function betsPage(context: Context): Page {
  const pending = pendingRounds(context) ?? [];
  const pendingIds = new Set(pending.map(({ id }) => id));
  return whenLoaded(context.queries.read("rounds", { limit: context.limit }), (rounds) => {
    // The two reports arrive at different times. Showing a round that is in either keeps it selected as it settles.
    const unsettled = [...rounds.filter((round) => isPending(round) && !pendingIds.has(round.id)), ...pending].sort(
      (a, b) => b.id - a.id,
    );
    const settled = rounds.filter((round) => !isPending(round) && !pendingIds.has(round.id));
    const positions = openPositionsOf(unsettled);
    return {
      kind: "list",
      intro: positionsSummary(positions, context),
      sections: [
        pendingSection(unsettled, context),
        positionsSection(positions, context),
        {
          ...roundsSection("Settled", settled, context),
          whenEmpty: "No round has settled yet.",
          hasMore: rounds.length >= context.limit,
        },
      ],
    };
  });
}

export function pendingRounds({ queries }: Context): Round[] | null {
  return queries.read("rounds", { limit: 1000, pending: true }).value;
}

export function latestRounds({ queries }: Context): Round[] {
  return queries.read("rounds", { limit: latestCount }).value?.slice(0, latestCount) ?? [];
}

/** A line for each round, with each agent's profit where there is room. */
export function roundsSection(title: string, rounds: Round[], context: Context): Section {
  const profits = context.status.roster.map(
    ({ key, name }): Column<Round> => ({
      title: name,
      align: "right",
      optional: true,
      cell: ({ entries }) => entries.filter(({ agent }) => agent === key).map(profit),
      value: ({ entries }) => entries.find(({ agent }) => agent === key)?.score?.profitMicros,
    }),
  );
  const columns: Column<Round>[] = [
    ...roundColumns(context),
    ...(context.width >= 120 ? profits : []),
    { title: "Picks", optional: true, shrinksTo: 14, cell: (round) => dim(picksWords(round)) },
    { ...timeColumn(heads.started, (round) => round.startedAtMs), optional: true },
  ];
  return sectionOf(title, table(rounds, columns, context.width), {
    id: (round) => `round ${round.id}`,
    target: roundTarget,
    detail: (round) => roundDetail(round, context),
  });
}

/** While the round is pending, a bet's present worth comes before what it cost and may pay. */
export function entryColumns(context: Context, round: Pick<Round, "state">): Column<Entry>[] {
  const figure = (label: string, value: string): Line => [dim(`${label} `), plain(value.padStart(6))];
  const isOpen = isPending(round);
  const cost: Column<Entry> = {
    name: heads.cost,
    cell: ({ bet }) => (bet ? figure("cost", formatMoney(bet.costMicros)) : ""),
    value: ({ bet }) => bet?.costMicros,
  };
  return [
    { name: heads.agent, shrinksTo: 10, cell: (entry) => toneOf(context.status, entry.agent)(entry.name) },
    { name: "Pick", shrinksTo: 21, cell: pick },
    {
      name: "Price",
      align: "right",
      cell: ({ bet }) => (bet ? (isOpen ? priceMoveWords : formatAveragePrice)(bet) : ""),
      value: ({ bet }) => bet && bet.costMicros / bet.sharesMicros,
    },
    isOpen ? worthColumn : cost,
    {
      name: "Result",
      optional: isOpen,
      value: ({ score, bet }) => score?.profitMicros ?? bet?.sharesMicros,
      cell: (entry) => {
        if (entry.score) return [dim(`${scoreWord(entry.score).padEnd(4)} `), profit(entry)];
        return entry.bet ? figure("pays", formatMoney(entry.bet.sharesMicros)) : "";
      },
    },
    ...(isOpen ? [{ ...cost, optional: true }] : []),
    { name: "Switched", cell: (entry) => (entry.modelSwitched ? warn(switchedWord) : "") },
    {
      name: "Confidence",
      optional: true,
      value: ({ bet }) => bet?.confidence,
      cell: ({ bet }) => dim(bet ? `${confidenceWords(bet)} ${decidedWords(bet)}` : ""),
    },
  ];
}

function pendingSection(rounds: Round[], context: Context): Section {
  const rationale: Column<Entry> = { optional: true, shrinksTo: 30, cell: ({ bet }) => dim(bet?.rationale ?? "") };
  const entries = rounds.flatMap((round) => round.entries);
  const bets = table(
    entries,
    [...entryColumns(context, { state: "awaiting_resolution" }), rationale],
    context.width - betIndent,
  );
  const betRows = new Map(bets.rows.map((row) => [row.item, row]));
  return sectionOf("Pending", table(rounds, roundColumns(context), context.width), {
    id: (round) => `round ${round.id}`,
    target: roundTarget,
    below: (round) => [
      ...round.entries.map((entry) => [spaces(betIndent), ...(betRows.get(entry)?.line() ?? [])]),
      ...stalePriceLines(round, context).map((line) => [spaces(betIndent), ...line]),
      ...(context.height > 30 && round !== rounds.at(-1) ? [[]] : []),
    ],
    whenEmpty: "No bet is waiting for its result.",
  });
}

function roundColumns({ nowMs }: Context): Column<Round>[] {
  return [
    { title: "#", align: "right", cell: (round) => dim(`#${round.id}`), value: ({ id }) => id },
    {
      title: heads.question,
      shrinksTo: 48,
      cell: (round) => joined([warn(uncountedAs(round)), plain(round.market.question)], spaces(1)),
      value: ({ market }) => market.question,
    },
    {
      title: heads.state,
      shrinksTo: 24,
      cell: (round) => roundState(round, nowMs),
      value: (round) => stateValue(roundStateWords(round), round.market),
    },
    { title: heads.category, optional: true, cell: (round) => dim(round.market.category) },
  ];
}

function roundDetail(round: Round, context: Context): Paragraph[] {
  const outcome = round.void
    ? [labelled("Void", bad(round.void.reason))]
    : table(round.entries, entryColumns(context, round), context.width).rows.map((row) => paragraph(row.line()));
  return [paragraph(strong(round.market.question)), ...outcome];
}

function pick(entry: Entry): Span {
  if (entry.bet) return plain(entry.bet.outcome);
  if (entry.exitReason === "crash" && entry.exitCode) return bad(exitWords(entry));
  return (entry.exitReason === null || entry.exitReason === "infra" ? dim : warn)(exitWords(entry));
}
