import type { Reports } from "../../contract/operations.js";
import { withReports } from "../../engine/host/home-reports.js";
import { findMentions } from "../../record/transcripts/mentions.js";
import { type TranscriptPart, withAnswerApart } from "../../record/transcripts/written-answer.js";
import { askedOf, namedAnswerLines } from "../../text/mentions.js";
import { marketNotFound } from "../../text/nearest.js";
import { readableLines } from "../../text/output-lines.js";
import { shown } from "../../text/shown.js";
import type { Context } from "../context.js";
import { describeMentions, describeTranscript, type MarketInRun } from "../describe/runs.js";
import { report } from "../output.js";

export async function transcript(context: Context, runId: number, { market }: { market?: string }): Promise<void> {
  if (market === undefined) {
    report(context, await withReports(context, (reports) => reports.transcript({ runId })), describeTranscript);
  } else {
    const { lines, ...found } = await withReports(context, (reports) => marketInRun(reports, runId, market));
    report(context, found, () => describeMentions(found, lines));
  }
}

async function marketInRun(
  reports: Reports,
  runId: number,
  typed: string,
): Promise<MarketInRun & { lines: TranscriptPart[] }> {
  const { events, play } = await reports.transcript({ runId });
  const asked = askedOf("roundId" in play ? await reports.round(play) : await reports.sweep(play), runId);
  const markets = asked.map(({ market }) => market);
  const found = asked.find(({ market }) => market.id === typed || market.conditionId === typed);
  if (!found) throw marketNotFound(`Run ${runId} was not asked about market ${shown(typed)}.`, typed, markets);
  const { market, answer, words } = found;
  const lines = withAnswerApart(events, namedAnswerLines(asked)).flatMap((part) =>
    readableLines(part.text).map((text) => ({ ...part, text })),
  );
  return {
    runId,
    marketId: market.id,
    question: market.question,
    outcomes: market.outcomes,
    answer,
    summary: words,
    mentions: findMentions(lines, market, markets).lines,
    lines,
  };
}
