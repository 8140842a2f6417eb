import type { LiveRun } from "../../contract/live.js";
import type { Transcript } from "../../contract/operations.js";
import type { Run } from "../../contract/records.js";
import type { WatchedPlay } from "../data/live-feed.js";
import { spread } from "../text/layout.js";
import { bold, dim, heading, joined, type Line, spaces } from "../text/line.js";
import { outputLines } from "../text/output.js";
import type { Paragraph } from "../text/paragraph.js";
import { type Context, type DocumentPage, type Page, type RunRoute, toneOf, whenAnswered } from "./page.js";
import { evidence, model, roundTarget } from "./phrases.js";
import { playHeadline, quietTime, runState, runTarget } from "./play.js";
import { roundSummary, runFacts } from "./round.js";

type Text = Pick<DocumentPage, "paragraphs" | "firstNumber">;

const transcriptTexts = new WeakMap<Transcript, Text>();

/** One run at full size: its stream while it is live, and its transcript afterwards. */
export function runPage(route: RunRoute, context: Context): Page {
  const live = context.feed.find(route.runId);
  if (live) return streamPage(route, live.play, live.run, context);
  const { queries } = context;
  if ("roundId" in route.play) {
    return whenAnswered(queries.read("round", route.play), (round) => ({
      ...transcriptPage(route, round.entries, roundSummary(round, context).slice(0, 1), context),
      target: { round: roundTarget(round).round },
    }));
  }
  return whenAnswered(queries.read("sweep", route.play), (sweep) =>
    transcriptPage(route, sweep.runs, [[heading(`Sweep ${sweep.date}`)]], context),
  );
}

function streamPage(route: RunRoute, play: WatchedPlay, run: LiveRun, { feed, status, width }: Context): Page {
  const output = feed.output(run.runId);
  const state = [bold(toneOf(status, run.agent)(run.name)), spaces(2), ...runState(run, play, output)];
  return {
    kind: "document",
    intro: [
      playHeadline(play, width),
      spread(state, joined([model(run), quietTime(run, play, output)]), width),
      ...(run.failure ? [[evidence(run.failure)]] : []),
      [dim("─".repeat(width))],
    ],
    paragraphs: output.lines,
    firstNumber: output.dropped,
    grows: true,
    target: { round: runTarget(run, play).round },
    neighbours: neighbours(route, play.runs),
  };
}

function transcriptPage(route: RunRoute, runs: Run[], title: Line[], context: Context): DocumentPage {
  const facts = runs
    .filter(({ runId }) => runId === route.runId)
    .flatMap((run) => [
      [bold(toneOf(context.status, run.agent)(run.name)), spaces(2), ...runFacts(run)],
      ...(run.failure ? [[evidence(run.failure)]] : []),
    ]);
  return whenAnswered(context.queries.read("transcript", { runId: route.runId }), (transcript) => ({
    kind: "document",
    intro: [...title, ...facts, [dim("─".repeat(context.width))]],
    ...textOf(transcript),
    neighbours: neighbours(route, runs),
  }));
}

/** The prompt comes before line zero, so that a line keeps the number that it had in the stream. */
function textOf(transcript: Transcript): Text {
  const known = transcriptTexts.get(transcript);
  if (known) return known;
  const prompt = transcript.prompt
    .split("\n")
    .map((line, index): Paragraph => ({ lead: [dim(index === 0 ? "prompt│ " : "      │ ")], body: [dim(line)] }));
  const text = { paragraphs: [...prompt, ...transcript.events.flatMap(outputLines)], firstNumber: -prompt.length };
  transcriptTexts.set(transcript, text);
  return text;
}

function neighbours(route: RunRoute, runs: { runId: number }[]): DocumentPage["neighbours"] {
  const index = runs.findIndex(({ runId }) => runId === route.runId);
  const at = (step: number): RunRoute => ({
    ...route,
    runId: runs.at((index + step) % runs.length)?.runId ?? route.runId,
  });
  return [at(-1), at(1)];
}
