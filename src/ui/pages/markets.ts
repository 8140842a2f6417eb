import type { Candidate } from "../../contract/answers.js";
import { formatRelative, formatVolume } from "../../text/format.js";
import { heads } from "../../text/heads.js";
import {
  closesWords,
  eligibilityWords,
  eventPlayedWords,
  noEligibleMarketWords,
  tooWideWords,
  whyIneligibleWords,
} from "../../text/markets.js";
import { dim, good, joined, plain, strong, warn } from "../layout/line.js";
import { labelled, type Paragraph, paragraph } from "../layout/paragraph.js";
import { type Column, numberColumn, table } from "../layout/table.js";
import { type Context, type Page, type Section, sectionOf, whenLoaded } from "./page.js";
import { prices } from "./record-spans.js";

export function marketsPage(context: Context): Page {
  return whenLoaded(context.queries.read("markets"), (candidates) => {
    const columns: Column<Candidate>[] = [
      {
        title: heads.marketId,
        shrinksTo: 8,
        cell: ({ id }) => dim(id),
        value: ({ id }) => (/^\d+$/.test(id) ? Number(id) : id),
      },
      {
        title: heads.question,
        shrinksTo: Math.max(38, Math.floor(context.width / 3)),
        cell: ({ question, eligible }) => (eligible ? plain : dim)(question),
      },
      {
        title: heads.eligible,
        shrinksTo: 18,
        cell: (market) => (market.eligible ? good : warn)(eligibilityWords(market)),
      },
      {
        title: "Closes",
        optional: true,
        cell: ({ closesAtMs }) => formatRelative(closesAtMs, context.nowMs),
        value: ({ closesAtMs }) => closesAtMs,
      },
      { title: heads.category, optional: true, cell: ({ category }) => dim(category) },
      { ...numberColumn(heads.volume, ({ volume24h }) => volume24h, formatVolume), optional: true },
      { title: "Prices", optional: true, shrinksTo: 24, cell: prices, value: (market) => market.prices[0] },
    ];
    // One table for both sections keeps their columns in line.
    const { rows, ...shared } = table(candidates, columns, context.width);
    const section = (title: string, eligible: boolean): Section =>
      sectionOf(
        title,
        { ...shared, rows: rows.filter(({ item }) => item.eligible === eligible) },
        {
          id: (market) => market.conditionId,
          target: (market) => ({
            market,
            opens: {
              name: "text",
              title: "Market",
              paragraphs: [...marketFacts(market), labelled("Condition id", market.conditionId)],
            },
          }),
          detail: marketFacts,
        },
      );
    return {
      kind: "list",
      intro: [],
      sections: [
        { ...section("Eligible, in order of play", true), whenEmpty: noEligibleMarketWords },
        section("Ruled out", false),
      ],
    };
  });
}

export function marketFacts(market: Candidate): Paragraph[] {
  return [
    paragraph(strong(market.question)),
    paragraph(joined([prices(market), dim(market.category), dim(closesWords(market))])),
    ...(market.eligible ? [] : [labelled("Ruled out", warn(whyIneligibleWords(market)))]),
    ...(market.eligible && market.eventPlayedToday ? [labelled("Goes last", eventPlayedWords)] : []),
    ...(market.eligible && market.tooWideToSweep ? [labelled("Not swept", tooWideWords)] : []),
  ];
}
