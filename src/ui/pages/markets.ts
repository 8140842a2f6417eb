import type { Candidate } from "../../contract/answers.js";
import { formatRelative, formatVolume } from "../../text/format.js";
import { heads } from "../../text/heads.js";
import {
  closesWords,
  eligibilityWords,
  eventPlayedWords,
  isTooWideEverToSweep,
  noEligibleMarketWords,
  sweptWords,
  tooWideWords,
  whyIneligibleWords,
} from "../../text/markets.js";
import { dim, good, joined, plain, strong, warn } from "../layout/line.js";
import { labelled, type Paragraph, paragraph } from "../layout/paragraph.js";
import { type Column, numberColumn, table } from "../layout/table.js";
import { type Context, type Page, type Section, sectionOf, type Target, whenLoaded } from "./page.js";
import { prices } from "./record-spans.js";

/** How a row of any list of candidates is named, opened and described. */
export const candidateParts = {
  id: ({ conditionId }: Candidate): string => conditionId,
  target: (market: Candidate): Target => ({ market, opens: { name: "market", conditionId: market.conditionId } }),
  detail: marketFacts,
};

const sweptColumn: Column<Candidate> = {
  title: "Swept",
  cell: (market) => dim(sweptWords(market)),
  value: ({ sweep }) => sweep?.date,
};

export function marketsPage(context: Context): Page {
  return whenLoaded(context.queries.read("markets"), (candidates) => {
    const standing: Column<Candidate>[] = [
      {
        title: heads.eligible,
        shrinksTo: 18,
        cell: (market) => (market.eligible ? good : warn)(eligibilityWords(market)),
      },
      ...(candidates.some(({ sweep }) => sweep) ? [sweptColumn] : []),
    ];
    // One table for both sections keeps their columns in line.
    const { rows, ...shared } = table(candidates, candidateColumns(context, standing), context.width);
    const section = (title: string, eligible: boolean): Section =>
      sectionOf(title, { ...shared, rows: rows.filter(({ item }) => item.eligible === eligible) }, candidateParts);
    return {
      kind: "list",
      intro: [],
      sections: [
        { ...section("Eligible, in order of play", true), whenEmpty: noEligibleMarketWords },
        section("Ruled out of rounds", false),
      ],
    };
  });
}

/** `standing` goes after the question. */
export function candidateColumns({ nowMs, width }: Context, standing: Column<Candidate>[]): Column<Candidate>[] {
  return [
    {
      title: heads.marketId,
      shrinksTo: 8,
      cell: ({ id }) => dim(id),
      value: ({ id }) => (/^\d+$/.test(id) ? Number(id) : id),
    },
    {
      title: heads.question,
      shrinksTo: Math.max(38, Math.floor(width / 3)),
      cell: ({ question, eligible }) => (eligible || standing.length === 0 ? plain : dim)(question),
    },
    ...standing,
    {
      title: "Closes",
      optional: true,
      cell: ({ closesAtMs }) => formatRelative(closesAtMs, nowMs),
      value: ({ closesAtMs }) => closesAtMs,
    },
    { title: heads.category, optional: true, cell: ({ category }) => dim(category) },
    { ...numberColumn(heads.volume, ({ volume24h }) => volume24h, formatVolume), optional: true },
    { title: "Prices", optional: true, shrinksTo: 24, cell: prices, value: (market) => market.prices[0] },
  ];
}

export function marketSummary(market: Candidate): Paragraph[] {
  return [
    paragraph(strong(market.question)),
    paragraph(
      joined([
        prices(market),
        dim(market.category),
        dim(closesWords(market)),
        dim(market.sweep ? `swept ${market.sweep.date}` : ""),
      ]),
    ),
  ];
}

export function marketFacts(market: Candidate): Paragraph[] {
  const barsOnlyRounds = market.reasons.every((reason) => reason === "category-cap" || reason === "played");
  const ruledOut = [warn(whyIneligibleWords(market)), dim(barsOnlyRounds ? " · that bars no sweep" : "")];
  return [
    ...marketSummary(market),
    ...(market.eligible ? [] : [labelled("Ruled out", ruledOut)]),
    ...(market.eligible && market.eventPlayedToday ? [labelled("Goes last", eventPlayedWords)] : []),
    ...(market.eligible && isTooWideEverToSweep(market) ? [labelled("Not swept", tooWideWords)] : []),
  ];
}
