import { messageOf, Refusal } from "../../../contract/failure.js";
import type { Market } from "../../../contract/market.js";
import type { Actions } from "../../../contract/operations.js";
import type { Round, RoundKind, Sweep } from "../../../contract/records.js";
import { dateOf } from "../../../contract/units.js";
import { auditActions, auditSubjects } from "../../../record/ledger/subjects.js";
import { ineligibleWords } from "../../../text/markets.js";
import { confirmedSweepMarkets, findMarket, judgeMarkets } from "../../play/markets/candidates.js";
import { startRound } from "../../play/round/round.js";
import type { PlayId, StartedPlay } from "../../play/running-plays.js";
import { type Begin, type PlayOrder, startPlays } from "../../play/schedule/play-starter.js";
import type { SchedulerContext } from "../../play/schedule/scheduler.js";
import { wrapUpInterruptedSweep } from "../../play/sweep/interrupted-sweep.js";
import { startSweep } from "../../play/sweep/sweep.js";
import type { HomeReader } from "../../store/home-reader.js";

/** Play at the operator's request. It obeys eligibility and each hold that has a refusal, but no pause or wait. */
export function playActions(context: SchedulerContext): Pick<Actions, "startRound" | "startSweep"> {
  const { store, queue } = context;
  return {
    async startRound({ market, kind, wait }): Promise<Round> {
      const started = await queue.take(() => startNow(context, roundOrder(context, market, kind)));
      return store.rounds.get(await idOf(started, wait));
    },
    async startSweep({ wait }): Promise<Sweep> {
      const started = await queue.take(
        async () => (await sealInterrupted(context)) ?? startNow(context, sweepOrder(context)),
      );
      return store.sweeps.get(await idOf(started, wait));
    },
  };
}

async function startNow<Play extends StartedPlay>(context: SchedulerContext, order: PlayOrder<Play>): Promise<Play> {
  await context.clockWatch.consultVenue();
  context.clockWatch.review();
  context.feed.forget();
  // The operator's request either throws a Refusal or starts one play.
  return (await startPlays(context, [order]))[0] as Play;
}

async function idOf<Id extends PlayId>({ id, ended }: StartedPlay<Id>, wait: boolean): Promise<Id> {
  const fault = wait && (await ended);
  if (fault) throw new Refusal(messageOf(fault.error));
  return id;
}

function roundOrder(context: SchedulerContext, name: string, kind: RoundKind): PlayOrder<StartedPlay<number>> {
  async function choose(): Promise<Begin<StartedPlay<number>>> {
    const listed = findMarket(context.store, await context.feed.listed(), name);
    refuseIneligible(context, listed, kind);
    const market = findMarket(context.store, await context.feed.current([listed]), listed.conditionId);
    refuseIneligible(context, market, kind);
    return (nowMs) => [startRound(context, { market, kind }, nowMs, "operator")];
  }
  return { play: "round", by: "operator", kind, choose };
}

function refuseIneligible(reader: HomeReader, market: Market, kind: RoundKind): void {
  const reasons = (judgeMarkets(reader, [market])[0]?.reasons ?? []).filter(
    (reason) => kind === "regular" || reason !== "category-cap",
  );
  if (reasons.length === 0) return;
  const why = reasons.map((reason) => `${ineligibleWords[reason]} (${reason})`).join("; ");
  throw new Refusal(`Market ${market.id} is not eligible: ${why}. \`pitboss markets\` shows those that are.`);
}

const nothingToSweep = "No eligible market is left to sweep. `pitboss markets` shows why.";

function sweepOrder(context: SchedulerContext): PlayOrder<StartedPlay<string>> {
  async function choose(): Promise<Begin<StartedPlay<string>>> {
    const markets = await confirmedSweepMarkets(context);
    if (markets.length === 0) throw new Refusal(nothingToSweep);
    return (nowMs) => {
      const started = startSweep(context, markets, nowMs, context.selfCheck.failures());
      if (!started) throw new Refusal(nothingToSweep);
      context.commit(() => context.audit("operator", auditActions.sweep, auditSubjects.sweep(started.id)));
      return [started];
    };
  }
  return { play: "sweep", by: "operator", choose };
}

/** Gives today's sweep if it had been interrupted, and sealing it was all that was left to do. */
async function sealInterrupted(context: SchedulerContext): Promise<StartedPlay<string> | null> {
  const { store, clock, clockWatch } = context;
  if (store.sweeps.last()?.endedAtMs !== null) return null;
  await clockWatch.consultVenue();
  if (clockWatch.review() === "trusted") await wrapUpInterruptedSweep(context);
  const last = store.sweeps.last();
  return last?.endedAtMs && last.date === dateOf(clock.nowMs())
    ? { id: last.date, ended: Promise.resolve(null) }
    : null;
}
