import type { LiveRun } from "../../contract/live.js";
import type { Entry, Round, Sweep, SweepRun } from "../../contract/records.js";
import { askedOf } from "../../text/mentions.js";
import { runResourceWords } from "../../text/runs.js";
import type { WatchedPlay } from "../data/live-feed.js";
import type { QueryResult } from "../data/queries.js";
import { spread } from "../layout/fit.js";
import { bold, dim, heading, joined, plain, spaces, strong, warn } from "../layout/line.js";
import { paragraph, rowsOf } from "../layout/paragraph.js";
import { type Context, type DocumentPage, type Page, type RunRoute, toneOf, whenLoaded } from "./page.js";
import { playHeadline, quietTime, runState, runTarget, traffic } from "./play.js";
import { evidence, model, roundTarget } from "./record-spans.js";
import { roundSummary, runFacts } from "./round.js";
import { transcriptText } from "./transcript.js";

const maxHeadingRows = 2;

/** One run at full size: its stream while it is live, and its transcript afterwards. */
export function runPage(route: RunRoute, context: Context): Page {
  const live = context.feed.find(route.runId);
  if (live) return streamPage(route, live.play, live.run, context);
  const { queries } = context;
  const play: QueryResult<Round | Sweep> =
    "roundId" in route.play ? queries.read("round", route.play) : queries.read("sweep", route.play);
  return whenLoaded(play, (loaded) => transcriptPage(route, loaded, context));
}

function streamPage(route: RunRoute, play: WatchedPlay, run: LiveRun, context: Context): Page {
  const { feed, status, width } = context;
  const output = feed.output(run.runId);
  const state = [bold(toneOf(status, run.agent)(run.name)), spaces(2), ...runState(run, play, output)];
  return {
    kind: "document",
    intro: [
      playHeadline(play, context),
      spread(state, joined([model(run), quietTime(run, play, output), traffic(run, play, output)]), width),
      ...(run.failure ? [[evidence(run.failure)]] : []),
      [dim("─".repeat(width))],
    ],
    paragraphs: output.lines,
    firstNumber: output.dropped,
    grows: true,
    target: {
      round: runTarget(run, play, context).round,
      marketPage: play.subject.type === "round" ? play.subject.market.conditionId : undefined,
    },
    neighbours: neighbours(route, play.runs),
  };
}

function transcriptPage(route: RunRoute, play: Round | Sweep, context: Context): DocumentPage {
  const { runId, at } = route;
  const isRound = "entries" in play;
  const runs: (Entry | SweepRun)[] = isRound ? play.entries : play.runs;
  const facts = runs
    .filter((run) => run.runId === runId)
    .flatMap((run) => [
      [bold(toneOf(context.status, run.agent)(run.name)), spaces(2), ...runFacts(run)],
      ...(run.failure ? [[evidence(run.failure)]] : []),
      ...[runResourceWords(run)].flatMap((words) => (words ? [[dim(words)]] : [])),
    ]);
  const title = isRound ? roundSummary(play, context).slice(0, 1) : [[heading(`Sweep ${play.date}`)]];
  const asked =
    at && "marketId" in at ? askedOf(play, runId).find(({ market }) => market.id === at.marketId) : undefined;
  const market = asked?.market ?? (isRound ? play.market : undefined);
  return whenLoaded(context.queries.read("transcript", { runId }), (transcript) => {
    const { mentionWords, ...text } = transcriptText(transcript, play, route);
    const question = asked && !isRound ? [paragraph(strong(asked.market.question))] : [];
    const stakes = asked
      ? [...question, paragraph(plain(asked.words)), ...(mentionWords ? [paragraph(warn(mentionWords))] : [])]
      : [];
    return {
      kind: "document",
      intro: [
        ...title,
        ...facts,
        ...stakes.flatMap((each) => rowsOf(each, context.width).slice(0, maxHeadingRows)),
        [dim("─".repeat(context.width))],
      ],
      ...text,
      target: { round: isRound ? roundTarget(play).round : undefined, marketPage: market?.conditionId },
      neighbours: neighbours(route, runs),
    };
  });
}

/** A market is the same in a rival's run, but an event's place is not. */
function neighbours(route: RunRoute, runs: { runId: number }[]): DocumentPage["neighbours"] {
  const index = runs.findIndex(({ runId }) => runId === route.runId);
  const at = (step: number): RunRoute => ({
    ...route,
    at: route.at && "marketId" in route.at ? route.at : undefined,
    runId: runs.at((index + step) % runs.length)?.runId ?? route.runId,
  });
  return [at(-1), at(1)];
}
