import type { Transcript } from "../../contract/answers.js";
import type { LiveRun } from "../../contract/live.js";
import type { Entry, SweepRun } from "../../contract/records.js";
import { runResourceWords } from "../../text/runs.js";
import type { WatchedPlay } from "../data/live-feed.js";
import { outputLines } from "../layout/agent-output.js";
import { spread } from "../layout/fit.js";
import { bold, dim, heading, joined, type Line, spaces } from "../layout/line.js";
import type { Paragraph } from "../layout/paragraph.js";
import { type Context, type DocumentPage, type Page, type RunRoute, toneOf, whenLoaded } from "./page.js";
import { playHeadline, quietTime, runState, runTarget, traffic } from "./play.js";
import { evidence, model, roundTarget } from "./record-spans.js";
import { roundSummary, runFacts } from "./round.js";

type Text = Pick<DocumentPage, "paragraphs" | "firstNumber">;

const transcriptTexts = new WeakMap<Transcript, Text>();

/** One run at full size: its stream while it is live, and its transcript afterwards. */
export function runPage(route: RunRoute, context: Context): Page {
  const live = context.feed.find(route.runId);
  if (live) return streamPage(route, live.play, live.run, context);
  const { queries } = context;
  if ("roundId" in route.play) {
    return whenLoaded(queries.read("round", route.play), (round) => ({
      ...transcriptPage(route, round.entries, roundSummary(round, context).slice(0, 1), context),
      target: { round: roundTarget(round).round },
    }));
  }
  return whenLoaded(queries.read("sweep", route.play), (sweep) =>
    transcriptPage(route, sweep.runs, [[heading(`Sweep ${sweep.date}`)]], context),
  );
}

function streamPage(route: RunRoute, play: WatchedPlay, run: LiveRun, context: Context): Page {
  const { feed, status, width } = context;
  const output = feed.output(run.runId);
  const state = [bold(toneOf(status, run.agent)(run.name)), spaces(2), ...runState(run, play, output)];
  return {
    kind: "document",
    intro: [
      playHeadline(play, context),
      spread(state, joined([model(run), quietTime(run, play, output), traffic(run, play)]), width),
      ...(run.failure ? [[evidence(run.failure)]] : []),
      [dim("─".repeat(width))],
    ],
    paragraphs: output.lines,
    firstNumber: output.dropped,
    grows: true,
    target: { round: runTarget(run, play, context).round },
    neighbours: neighbours(route, play.runs),
  };
}

function transcriptPage(route: RunRoute, runs: (Entry | SweepRun)[], title: Line[], context: Context): DocumentPage {
  const facts = runs
    .filter(({ runId }) => runId === route.runId)
    .flatMap((run) => [
      [bold(toneOf(context.status, run.agent)(run.name)), spaces(2), ...runFacts(run)],
      ...(run.failure ? [[evidence(run.failure)]] : []),
      ...[runResourceWords(run)].flatMap((words) => (words ? [[dim(words)]] : [])),
    ]);
  return whenLoaded(context.queries.read("transcript", { runId: route.runId }), (transcript) => ({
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
