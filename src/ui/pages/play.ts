import type { LiveRun } from "../../contract/live.js";
import { secondMs } from "../../contract/units.js";
import { formatCount, formatStopwatch } from "../../text/format.js";
import { liveTrafficWords } from "../../text/resources.js";
import { decidedWords, forfeitWord, pickWords } from "../../text/rounds.js";
import { crashWords } from "../../text/runs.js";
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
import { latestRounds } from "./bets.js";
import type { Context, RunRoute, Target } from "./page.js";
import { prices } from "./record-spans.js";

const silentAfterMs = 30 * secondMs;
const urgentUnderMs = 30 * secondMs;

/** The line above a live round or sweep: its subject, and the time left. */
export function playHeadline(play: WatchedPlay, context: Context): Line {
  const { subject } = play;
  const { width } = context;
  const clock = wasVoided(play, context) ? [bold(bad("void"))] : countdown(play, Math.max(8, Math.floor(width / 7)));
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
    case "checking":
      return [warn("silent: checking its vendor")];
    case "stopped":
      return [dim("stopped")];
    case "forfeit":
      return [emptyEnding(run, play)];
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

/** What tells an agent that is silent from one that is cut off. */
export function traffic({ state, resources }: LiveRun, play: WatchedPlay, { last }: RunOutput): Span {
  // A CLI announces its retries while its model is quiet.
  const spokeAtMs = last?.kind === "retry" ? undefined : last?.offsetMs;
  const isShown = state === "running" && !play.ended;
  return dim(isShown && resources ? liveTrafficWords(resources, play.elapsedMs, spokeAtMs) : "");
}

export function runTarget({ runId }: LiveRun, play: WatchedPlay, context: Context): Target & { opens: RunRoute } {
  const { subject } = play;
  if (subject.type === "sweep") return { opens: { name: "run", runId, play: { date: subject.date } } };
  return {
    opens: { name: "run", runId, play: { roundId: subject.roundId } },
    // A round that was voided as it ran stays void.
    round: wasVoided(play, context) ? undefined : { id: subject.roundId, isVoid: false },
  };
}

function emptyEnding({ exitCode }: LiveRun, { subject }: WatchedPlay): Span {
  if (exitCode) return bad(crashWords(exitCode));
  if (subject.type === "sweep") return warn("no forecast");
  return warn(exitCode === 0 ? "chose not to bet" : forfeitWord);
}

function countdown(play: WatchedPlay, barWidth: number): Line {
  if (play.ended) return [dim("ended")];
  const leftMs = Math.max(0, play.allowanceMs - play.elapsedMs);
  const tone = leftMs < urgentUnderMs ? warn : accent;
  const left = fit([strong(formatStopwatch(Math.ceil(leftMs / secondMs) * secondMs)), dim(" left")], 10, "right");
  return joined([drawBar(leftMs / play.allowanceMs, barWidth, tone), left], spaces(1));
}

/** A stopped run tells at once. If the others had all bet, none is stopped, and only the record tells. */
function wasVoided({ subject, runs }: WatchedPlay, context: Context): boolean {
  if (subject.type !== "round") return false;
  if (runs.some(({ state }) => state === "stopped")) return true;
  return latestRounds(context).some(({ id, state }) => id === subject.roundId && state === "void");
}
