import type { LiveRun } from "../../contract/live.js";
import { secondMs } from "../../contract/units.js";
import { formatCount, formatStopwatch } from "../../text/format.js";
import { decidedWords, forfeitWord, pickWords } from "../../text/rounds.js";
import type { RunOutput, WatchedPlay } from "../data/live-feed.js";
import { firstThatFits, fit, spread } from "../layout/fit.js";
import {
  accent,
  bad,
  bold,
  dim,
  good,
  heading,
  joined,
  type Line,
  lineWidth,
  plain,
  type Span,
  spaces,
  strong,
  warn,
} from "../layout/line.js";
import { drawBar } from "../layout/plot.js";
import type { RunRoute, Target } from "./page.js";
import { prices } from "./record-spans.js";

const silentAfterMs = 30 * secondMs;
const urgentUnderMs = 30 * secondMs;

/** The line above a live round or sweep: its subject, and the time left. */
export function playHeadline(play: WatchedPlay, width: number): Line {
  const { subject } = play;
  const clock = countdown(play, Math.max(8, Math.floor(width / 7)));
  if (subject.type === "sweep") {
    return spread(
      [heading("Sweep "), strong(subject.date), dim(`  ${formatCount(subject.markets, "market")}`)],
      clock,
      width,
    );
  }
  const { roundId, kind, market } = subject;
  const title = [heading(`#${roundId} `), warn(kind === "regular" ? "" : `${kind} `), strong(market.question)];
  const priced = [...title, spaces(2), ...prices(market)];
  const wordings = [[...priced, dim(`  ${market.category}`)], priced, title];
  return spread(firstThatFits(wordings, width - lineWidth(clock) - 2), clock, width);
}

export function runState(run: LiveRun, play: WatchedPlay, { last }: RunOutput): Line {
  if (run.bet) {
    return [bold(good("BET ")), good(pickWords(run.bet)), dim(` ${decidedWords(run.bet)}`)];
  }
  const quietMs = play.elapsedMs - (last?.offsetMs ?? 0);
  switch (run.state) {
    case "infra":
      return [bad(`FAILED ${run.failure?.cause ?? ""}`)];
    case "stopped":
      return [dim("stopped")];
    case "forfeit":
      return [warn(play.subject.type === "round" ? forfeitWord : "no forecast")];
    case "done":
      return [good(run.forecasts === null ? "done" : formatCount(run.forecasts, "forecast"))];
    default:
      if (play.ended) return [dim("ended")];
      if (run.state === "starting") return [dim("starting")];
      if (last?.kind === "retry") return [warn(`retrying: ${last.text}`)];
      if (quietMs >= silentAfterMs) return [warn(`silent for ${formatStopwatch(quietMs)}`)];
      return [plain(last?.kind === "tool" || last?.kind === "tool-result" ? "researching" : "thinking")];
  }
}

/** The time since a running agent's last output. */
export function quietTime(run: LiveRun, play: WatchedPlay, { last }: RunOutput): Span {
  if (run.state !== "running" || play.ended || !last) return dim("");
  return dim(`${formatStopwatch(play.elapsedMs - last.offsetMs)} ago`);
}

export function runTarget({ runId }: LiveRun, play: WatchedPlay): Target & { opens: RunRoute } {
  const { subject } = play;
  if (subject.type === "sweep") return { opens: { name: "run", runId, play: { date: subject.date } } };
  return {
    opens: { name: "run", runId, play: { roundId: subject.roundId } },
    round: { id: subject.roundId, isVoid: wasVoided(play) },
  };
}

function countdown(play: WatchedPlay, barWidth: number): Line {
  if (wasVoided(play)) return [bold(bad("void"))];
  if (play.ended) return [dim("ended")];
  const leftMs = Math.max(0, play.allowanceMs - play.elapsedMs);
  const tone = leftMs < urgentUnderMs ? warn : accent;
  const left = fit([strong(formatStopwatch(Math.ceil(leftMs / secondMs) * secondMs)), dim(" left")], 10, "right");
  return joined([drawBar(leftMs / play.allowanceMs, barWidth, tone), left], spaces(1));
}

function wasVoided({ subject, runs }: WatchedPlay): boolean {
  return subject.type === "round" && runs.some(({ state }) => state === "stopped");
}
