import type { RoundKind } from "../../contract/records.js";
import { storeLossOf, withActions } from "../../engine/host/home-actions.js";
import { withReports } from "../../engine/host/home-reports.js";
import { note } from "../../engine/host/process/stderr.js";
import {
  amendedWords,
  duelQueuedWords,
  settledWords,
  vetoEffectWords,
  vetoWords,
  withdrawnWords,
} from "../../text/actions.js";
import { cleanLine } from "../../text/clean.js";
import { formatUtc } from "../../text/format.js";
import type { TimeFrom } from "../arguments.js";
import type { Context } from "../context.js";
import { describeSweepPreview } from "../describe/markets.js";
import { describeResumed } from "../describe/money.js";
import { describeRound } from "../describe/rounds.js";
import { describeSweep } from "../describe/sweeps.js";
import { report } from "../output.js";

interface Reasoned {
  reason: string;
}

export async function round(context: Context, market: string, { kind }: { kind: RoundKind }): Promise<void> {
  const playing = withActions(context, (operations) => operations.startRound({ market, kind, wait: true }));
  report(context, await withWaitingNote(playing), describeRound);
}

export async function sweep(context: Context, { dryRun }: { dryRun?: boolean }): Promise<void> {
  if (dryRun)
    return report(context, await withReports(context, (reports) => reports.previewSweep()), describeSweepPreview);
  const playing = withActions(context, (operations) => operations.startSweep({ wait: true }));
  report(context, await withWaitingNote(playing), describeSweep);
}

export async function duel(context: Context, agent: string, { against }: { against: string }): Promise<void> {
  const queued = await withActions(context, (operations) => operations.queueDuel({ agent, against }));
  report(context, queued, duelQueuedWords);
}

export async function veto(context: Context, market: string, { reason }: Reasoned): Promise<void> {
  const vetoed = await withActions(context, (operations) => operations.veto({ market, reason }));
  report(context, vetoed, () =>
    [vetoWords(vetoed, false), vetoEffectWords(vetoed, false, "command")].map(cleanLine).join("\n"),
  );
}

export async function unveto(context: Context, market: string, { reason }: Reasoned): Promise<void> {
  const lifted = await withActions(context, (operations) => operations.unveto({ market, reason }));
  report(context, lifted, () => cleanLine(vetoWords(lifted, true)));
}

export async function withdraw(context: Context, run: number | string, { reason }: Reasoned): Promise<void> {
  const withdrawal = await withActions(context, (operations) => operations.withdraw({ run, reason }));
  report(context, withdrawal, withdrawnWords);
}

export async function settle(context: Context, market?: string): Promise<void> {
  const summary = await withActions(context, (operations) => operations.settle(market ? { market } : undefined));
  report(context, summary, settledWords);
}

export async function pause(context: Context, { until, reason }: { until?: TimeFrom; reason?: string }): Promise<void> {
  const status = await withActions(context, async (operations) =>
    operations.pause({ untilMs: until ? until((await operations.status()).nowMs) : null, reason }),
  );
  const untilMs = status.pause?.untilMs ?? null;
  const end = untilMs === null ? "`pitboss resume`" : formatUtc(untilMs);
  report(
    context,
    status,
    () => `Paused. Live runs finish and markets still settle, but nothing is scheduled until ${end}.`,
  );
}

export async function resume(context: Context): Promise<void> {
  const storeLoss = storeLossOf(context.home);
  const status = await withActions(context, (operations) => operations.resume());
  if (storeLoss && !storeLossOf(context.home)) note(`${storeLoss} A new record begins, from round 1.`);
  report(context, status, describeResumed);
  for (const { title, evidence } of status.openIncidents) note(`Still open: ${title}. ${evidence ?? ""}`);
}

export async function amend(context: Context, { reason }: Reasoned): Promise<void> {
  const entry = await withActions(context, (operations) => operations.amend({ reason }));
  report(context, entry, amendedWords);
}

/** Says after three seconds that play is under way. A refused command has ended by then. */
function withWaitingNote<Result>(playing: Promise<Result>): Promise<Result> {
  const timer = setTimeout(() => note("Playing. `pitboss --read-only` in another terminal shows it live."), 3000);
  return playing.finally(() => clearTimeout(timer));
}
