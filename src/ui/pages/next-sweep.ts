import type { Candidate } from "../../contract/answers.js";
import { minuteMs } from "../../contract/units.js";
import { heads } from "../../text/heads.js";
import { nothingToSweepWords, sweepChoiceWords, sweepDueWords } from "../../text/sweep-preview.js";
import { dim, strong } from "../layout/line.js";
import { layOut, paragraph } from "../layout/paragraph.js";
import { table } from "../layout/table.js";
import { candidateColumns, candidateParts, marketSummary } from "./markets.js";
import { type Context, type Page, sectionOf, whenLoaded } from "./page.js";

/** A preview asks the venue for every chosen market's books, so an open page asks no more often than a poll does. */
const keptForMs = 5 * minuteMs;

export function nextSweepPage(context: Context): Page {
  const { queries, status, nowMs, width } = context;
  const cacheKey = JSON.stringify([
    Math.floor(nowMs / keptForMs),
    status.holds.sweep.map(({ name }) => name),
    status.lastSeal,
  ]);
  return whenLoaded(queries.readCached(cacheKey, "previewSweep"), (preview) => {
    const intro = [paragraph(strong(sweepDueWords(preview, nowMs))), paragraph(dim(sweepChoiceWords(preview)))];
    const markets = table<Candidate>(preview.markets, candidateColumns(context, []), width);
    // What keeps a market from a round, such as its category's share, does not keep it from a sweep.
    const parts = { ...candidateParts, detail: marketSummary, whenEmpty: nothingToSweepWords };
    return {
      kind: "list",
      intro: layOut(intro, width),
      sections: [sectionOf(heads.nextSweep, markets, parts)],
    };
  });
}
