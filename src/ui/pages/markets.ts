import type { IneligibleReason } from "../../contract/market.js";
import type { Candidate } from "../../contract/operations.js";
import { formatDateTime, formatRelative, formatTokens } from "../../text/format.js";
import { dim, good, joined, type Line, plain, strong, warn } from "../layout/line.js";
import { labelled, type Paragraph, paragraph } from "../layout/paragraph.js";
import { type Column, table } from "../layout/table.js";
import { type Context, type Page, type Section, sectionOf, whenLoaded } from "./page.js";
import { prices } from "./record-spans.js";

const explanations: Record<IneligibleReason, string> = {
  closed: "it is closed",
  "too-soon": "it closes too soon",
  "too-far": "it closes too far ahead",
  favourite: "the favourite costs too much",
  "no-sellers": "an outcome has no sellers",
  subject: "it is about death, violence or disaster",
  "category-cap": "its category has had its share of the week's rounds",
  played: "it has had its round",
  vetoed: "the operator vetoed it",
};

export function marketsPage(context: Context): Page {
  return whenLoaded(context.queries.read("markets"), (candidates) => {
    const columns: Column<Candidate>[] = [
      { title: "Id", shrinksTo: 8, cell: ({ id }) => dim(id) },
      {
        title: "Market",
        shrinksTo: Math.max(38, Math.floor(context.width / 3)),
        cell: ({ question, eligible }) => (eligible ? plain : dim)(question),
      },
      { title: "Rules", shrinksTo: 18, cell: verdict },
      { title: "Closes", optional: true, cell: ({ closesAtMs }) => formatRelative(closesAtMs, context.nowMs) },
      { title: "Category", optional: true, cell: ({ category }) => dim(category) },
      { title: "Volume", optional: true, align: "right", cell: ({ volume24h }) => formatTokens(Math.round(volume24h)) },
      { title: "Prices", optional: true, shrinksTo: 24, cell: prices },
    ];
    // One table for both sections keeps their columns in line.
    const { titles, rows } = table(candidates, columns, context.width);
    const section = (title: string, eligible: boolean): Section =>
      sectionOf(
        title,
        { titles, rows: rows.filter(({ item }) => item.eligible === eligible) },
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
        { ...section("Eligible, in order of play", true), whenEmpty: "No market is eligible now." },
        section("Ruled out", false),
      ],
    };
  });
}

export function marketFacts(market: Candidate): Paragraph[] {
  const failures = market.reasons.map((reason) => {
    const words = reason === "subject" && market.subjectWords.length > 0 ? ` (${market.subjectWords.join(", ")})` : "";
    return warn(explanations[reason] + words);
  });
  return [
    paragraph(strong(market.question)),
    paragraph(joined([prices(market), dim(market.category), dim(`closes ${formatDateTime(market.closesAtMs)} UTC`)])),
    ...(market.eligible ? [] : [labelled("Ruled out", joined(failures))]),
  ];
}

function verdict({ eligible, reasons, eventPlayedToday }: Candidate): Line {
  if (!eligible) return [warn(reasons.join(", "))];
  return [good("eligible"), dim(eventPlayedToday ? ", event played" : "")];
}
