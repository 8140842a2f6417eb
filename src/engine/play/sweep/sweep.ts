import type { Check, RunEnding } from "../../../contract/agent.js";
import type { Contestant } from "../../../contract/contestant.js";
import type { Failure } from "../../../contract/failure.js";
import type { Market } from "../../../contract/market.js";
import { priced } from "../../../contract/pricing.js";
import { duelKey, type Run, type Sweep, type SweepRun } from "../../../contract/records.js";
import { dateOf } from "../../../contract/units.js";
import { isForecast, readAnswers } from "../../../record/rules/answers.js";
import { type Blame, blameForSweepRun } from "../../../record/rules/blame.js";
import { sweepPrompt, taskOf } from "../../../record/rules/prompts.js";
import { seasonAt } from "../../../record/rules/seasons.js";
import { isLateByOwnStall } from "../../../record/rules/stalls.js";
import type { EngineContext } from "../../store/commit.js";
import { ruleBookOf } from "../../store/home-reader.js";
import type { AgentRun } from "../agent-run.js";
import { Contest, type Participant } from "../contest.js";
import { stillSweepable } from "../markets/candidates.js";
import type { SettlementContext } from "../markets/settlement.js";
import { affordableDuelsOf } from "../money/budget.js";
import type { StartedPlay } from "../running-plays.js";
import type { ServiceContext } from "../service-context.js";
import { recordTermsOfPlay } from "../setup/adopt-config.js";
import { blameAfterSilence, turnInterrupted } from "../silent-vendor.js";
import { sealAndEnd } from "./seal.js";
import { recordPassedOverSweep } from "./sweep-accounts.js";

/** A contestant whose check failed loses the day to infrastructure. Null if none of the markets is eligible any more. */
export function startSweep(
  context: SettlementContext,
  chosen: Market[],
  atMs: number,
  failedChecks: Check[],
): StartedPlay<string> | null {
  const markets = stillSweepable(context, chosen);
  return markets.length > 0 ? runSweep(context, addSweep(context, markets, atMs), failedChecks) : null;
}

/** Stores a new sweep, which the waiting duels join. Gives its date. */
function addSweep(context: SettlementContext, markets: Market[], startedAtMs: number): string {
  const { store } = context;
  const { config } = context.setup;
  const date = dateOf(startedAtMs);
  context.commit(() => {
    recordTermsOfPlay(context);
    recordPassedOverSweep(context, "sweep", startedAtMs);
    const duels = affordableDuelsOf(context, startedAtMs);
    for (const { conditionId } of markets) store.markets.follow(conditionId);
    store.sweeps.add({ date, season: seasonAt(ruleBookOf(context).seasons, startedAtMs), startedAtMs }, markets);
    for (const market of markets) store.marketStories.keepSwept(market);
    for (const duel of duels) store.duels.join(duel.id, date);
    const prompt = sweepPrompt(ruleBookOf(context), markets, config.contestants.length);
    for (const { key, contestant } of entrantsOf(context, date)) {
      store.runs.add({ sweepDate: date }, { ...contestant, key }, prompt);
    }
  });
  return date;
}

/** Runs the agents, then seals. */
function runSweep(context: SettlementContext, date: string, failedChecks: Check[]): StartedPlay<string> {
  context.log.info({ date }, `sweep of ${date} started`);
  return context.plays.start(date, async (halted) => {
    const sweep = context.store.sweeps.get(date);
    const subject = { type: "sweep", date, markets: sweep.markets.length } as const;
    const task = taskOf(
      "sweep",
      ruleBookOf(context).rules.sweep_seconds,
      sweep.markets.map(({ market }) => market),
    );
    const contest = new Contest(context, subject, task, halted);
    const participants: Participant[] = [];
    for (const [index, { contestant }] of entrantsOf(context, date).entries()) {
      const run = sweep.runs[index] as SweepRun;
      const check = failedChecks.find(({ name }) => name === contestant.key);
      if (check)
        loseRun(context, run, { cause: check.cause ?? "engine", detail: check.detail, resetsAtMs: check.resetsAtMs });
      else participants.push(forecaster(context, sweep, contest, contest.addRun(run, contestant)));
    }
    await contest.play(participants);
    if (!contest.isHalted) await sealAndEnd(context, date, { endMs: () => contest.endMs(), isTimely: true });
  });
}

export function loseRun(context: EngineContext, run: Run, failure: Failure): void {
  context.commit(() => context.store.runs.endAsStored(run.runId, "infra", failure));
}

/** The roster, then the old side of each of that day's duels. */
function entrantsOf(
  { store, setup: { config } }: SettlementContext,
  date: string,
): { key: string; contestant: Contestant }[] {
  const oldSides = store.duels.on(date).flatMap(({ id, agent, oldModel }) => {
    const contestant = config.contestants.find(({ key }) => key === agent);
    if (!contestant) return [];
    const name = `${contestant.name} (${oldModel})`;
    return [{ key: duelKey(id, "old"), contestant: { ...contestant, name, model: oldModel } }];
  });
  return [...config.contestants.map((contestant) => ({ key: contestant.key, contestant })), ...oldSides];
}

function forecaster(context: ServiceContext, sweep: Sweep, contest: Contest, agentRun: AgentRun): Participant {
  const markets = sweep.markets.map(({ market }) => market);

  async function finish(ending: RunEnding): Promise<void> {
    const timing = contest.timingOf(agentRun.lastAnswerMs);
    const isLate = isLateByOwnStall(timing, agentRun.cpu.tookTheCpu);
    if (isLate) agentRun.note("its answer was read after the deadline, because the run itself had stalled the engine");
    const answers = readAnswers(isLate ? "" : ending.answer, markets, agentRun.redact);
    const forecasts = answers.filter(isForecast).length;
    const { isHalted } = contest;
    const atEnd = blameForSweepRun({ ending, isHalted, forecasts, markets: markets.length, timing, cpu: agentRun.cpu });
    if (!atEnd) {
      const usage = priced(ending.usage, agentRun.contestant.price);
      return context.commit(() => context.store.runs.setUsage(agentRun.run.runId, usage));
    }
    const judged =
      forecasts < markets.length ? await blameAfterSilence(context, contest, agentRun, ending, atEnd) : atEnd;
    const blame: Blame = judged ?? { exit: "infra", failure: turnInterrupted };
    const isLost = blame.exit === "infra";
    if (!isLost) agentRun.note(`${forecasts} of ${markets.length} markets forecast`);
    agentRun.recordEnding(blame.exit, { ...ending, failure: blame.failure }, isLost ? null : answers);
    agentRun.show({
      state: isLost ? "infra" : forecasts > 0 ? "done" : "forfeit",
      forecasts: isLost ? 0 : forecasts,
      failure: blame.failure,
    });
  }

  return { agentRun, bench: null, finish };
}
