import type { SweepVoidPreview, VoidPreview } from "../../contract/answers.js";
import type { Entry, SweepPart, SweepRun } from "../../contract/records.js";
import type { ForecastChange, StandingChange } from "../../contract/standings.js";
import { isLongSilent } from "../../record/rules/blame.js";
import { roundVoidWords, sweepVoidEffectWords, sweepVoidWords, voidLimitWords } from "../../text/actions.js";
import { capitalised, formatSigned } from "../../text/format.js";
import { heads } from "../../text/heads.js";
import { silenceWords } from "../../text/resources.js";
import { picksWords } from "../../text/rounds.js";
import { noTroubleWords, runTroubleWords } from "../../text/run-endings.js";
import { claimChangeSentences, forecastChangeWords, noChangeWords, rankChangeWords } from "../../text/standings.js";
import type { LiveFeed } from "../data/live-feed.js";
import { truncate, wrap } from "../layout/fit.js";
import type { Span } from "../layout/line.js";
import { bad, bold, bySign, dim, type Line, plain, strong, warn } from "../layout/line.js";
import { type Column, numberColumn, tableLines } from "../layout/table.js";
import { type Context, toneOf } from "../pages/page.js";
import { roundSummary } from "../pages/round.js";
import { explainWhenLoaded, type Form } from "./dialog.js";

export function roundVoidForm(roundId: number, reverse: boolean): Form {
  return {
    title: reverse ? `Reverse the void of round ${roundId}` : `Void round ${roundId}`,
    verb: reverse ? "reverse it" : "void it",
    text: { label: "Reason" },
    explain: (context) =>
      explainWhenLoaded(context.queries.read("previewVoid", { roundId, reverse }), context, (preview) =>
        roundConsequences(preview, reverse, context),
      ),
    async submit(actions, reason): Promise<string> {
      await actions[reverse ? "unvoidRound" : "voidRound"]({ roundId, reason });
      return roundVoidWords(roundId, reverse);
    },
  };
}

export function sweepVoidForm({ date, agent, market }: SweepPart, reverse: boolean): Form {
  const part = { date, agent, market };
  const action = agent === undefined ? "void" : "excuse";
  let subject = "";
  return {
    title: reverse
      ? `Reverse the ${action}`
      : `${capitalised(action)} ${agent ? "a run" : market ? "a market" : "a sweep"}`,
    verb: reverse ? "reverse it" : `${action} it`,
    text: { label: "Reason" },
    explain: (context) =>
      explainWhenLoaded(context.queries.read("previewSweepVoid", { ...part, reverse }), context, (preview) => {
        subject = preview.subject;
        return [
          ...wrap([strong(`${capitalised(subject)}. `), plain(sweepVoidEffectWords(part, reverse))], context.width),
          ...publicity(preview, "Your reason is public.", context),
          [],
          ...forecastChangeTable(preview.changes, context),
          ...(reverse || market ? [] : [[], ...sweepTroubles(part, context)]),
        ];
      }),
    async submit(actions, reason): Promise<string> {
      await actions[reverse ? "unvoidSweep" : "voidSweep"]({ ...part, reason });
      return `${sweepVoidWords(part, subject, reverse)}.`;
    },
  };
}

function roundConsequences(preview: VoidPreview, reverse: boolean, context: Context): Line[] {
  const { round, changes } = preview;
  const stopping = round.state === "running" ? "Its agents stop at once, for good. " : "";
  const plainly = reverse
    ? "Its bets stand again. The reversal and your reason are public."
    : `${stopping}The void and your reason are public. ${voidLimitWords}`;
  const unchanged = reverse
    ? "The standings do not change now."
    : "The standings do not change now, and the round will never count.";
  return [
    ...roundSummary(round, context),
    [dim(`Picks: ${picksWords(round)}`)],
    ...publicity(preview, plainly, context),
    ...(reverse ? [] : troubles(round.entries, context)),
    [],
    ...(changes.length === 0 ? [[dim(unchanged)]] : changeTable(changes, context)),
  ];
}

function publicity(
  { resultKnown, account }: VoidPreview | SweepVoidPreview,
  plainly: string,
  { width }: Context,
): Line[] {
  const known = [bold(warn("! The result is known. ")), warn("The public incident will say so.")];
  return wrap(resultKnown ? known : [plain(plainly), warn(account ? ` ${account}` : "")], width);
}

/** Each run that failed or fell short. A live run has no verdict yet, so its last retry or error, or its silence, is shown. */
function troubles(runs: (Entry | SweepRun)[], { feed, width }: Context): Line[] {
  const lines = runs.flatMap((run) => {
    const recorded = runTroubleWords(run);
    const symptom = recorded ? (run.failure ? bad : warn)(recorded) : liveSymptom(run.runId, feed);
    return symptom ? [truncate([plain(`${run.name}  `), symptom], width)] : [];
  });
  return lines.length > 0 ? lines : [[dim(noTroubleWords)]];
}

function sweepTroubles({ date, agent }: SweepPart, context: Context): Line[] {
  const runs = context.queries.read("sweep", { date }).value?.runs;
  return runs
    ? troubles(
        runs.filter((run) => run.agent === (agent ?? run.agent)),
        context,
      )
    : [];
}

function liveSymptom(runId: number, feed: LiveFeed): Span | null {
  const { last } = feed.output(runId);
  if (last?.kind === "retry" || last?.kind === "error") return warn(`${last.kind}: ${last.text}`);
  const live = feed.find(runId);
  const activity = live?.run.resources?.activity;
  if (!activity || live.run.bet) return null;
  return isLongSilent(activity, live.play.allowanceMs, live.play.elapsedMs) ? warn(silenceWords(activity)) : null;
}

function changeTable(changes: StandingChange[], { status, width }: Context): Line[] {
  const columns: Column<StandingChange>[] = [
    { title: "Standings", cell: ({ agent, name }) => toneOf(status, agent)(name) },
    numberColumn("Profit now", ({ profitBefore }) => profitBefore, formatSigned),
    numberColumn("After", ({ profitAfter }) => profitAfter, formatSigned),
    numberColumn(
      "Change",
      ({ profitBefore, profitAfter }) => profitAfter - profitBefore,
      (gain) => bySign(gain)(formatSigned(gain)),
    ),
    {
      title: "Rank",
      cell: (change) =>
        (change.rankBefore === change.rankAfter && change.rankedBefore === change.rankedAfter ? dim : warn)(
          rankChangeWords(change),
        ),
    },
  ];
  return tableLines(changes, columns, width);
}

function forecastChangeTable(changes: ForecastChange[], { status, width }: Context): Line[] {
  if (changes.length === 0) return [[dim(noChangeWords)]];
  const columns: Column<ForecastChange>[] = [
    { title: "Standings", cell: ({ agent, name }) => toneOf(status, agent)(name) },
    { title: heads.rankScore, cell: (change) => forecastChangeWords(change).rankScore },
    { title: heads.answered, cell: (change) => forecastChangeWords(change).answered },
    {
      title: "Rank",
      cell: (change) => (change.before.rank === change.after.rank ? dim : warn)(forecastChangeWords(change).rank),
    },
  ];
  // Claims come first, because a short window cuts the end off.
  const claims = claimChangeSentences(changes).join(" ");
  return [...(claims ? wrap([warn(claims)], width) : []), ...tableLines(changes, columns, width)];
}
