import type { RunEnding } from "../../../contract/agent.js";
import type { LiveRunState } from "../../../contract/live.js";
import type { Bet, Round, RoundKind } from "../../../contract/records.js";
import { secondMs, toMicros } from "../../../contract/units.js";
import { auditActions, auditSubjects } from "../../../record/ledger/subjects.js";
import { blameForRoundRun, isSelfReported, type RunExit, stoppedWithPlay } from "../../../record/rules/blame.js";
import { memoryOf, roundPrompt, taskOf } from "../../../record/rules/prompts.js";
import type { PlannedRound } from "../../../record/rules/round-plan.js";
import { seasonAt } from "../../../record/rules/seasons.js";
import { formatMoney } from "../../../text/format.js";
import { crashWords } from "../../../text/runs.js";
import { ruleBookOf } from "../../store/home-reader.js";
import { requestPublication } from "../../store/request-publication.js";
import type { AgentRun } from "../agent-run.js";
import { Contest, type Participant } from "../contest.js";
import { requestStamps } from "../outbox/stamp-requests.js";
import type { StartedPlay } from "../running-plays.js";
import type { ServiceContext } from "../service-context.js";
import { recordTermsOfPlay } from "../setup/adopt-config.js";
import { blameAfterSilence } from "../silent-vendor.js";
import { recordPassedOverSweep } from "../sweep/sweep-accounts.js";
import { BenchSession } from "./bench-session.js";
import type { RoundContext } from "./place-bet.js";
import { voidForFailure } from "./voids.js";

const shownState: Record<RunExit, LiveRunState> = {
  done: "done",
  timeout: "forfeit",
  crash: "forfeit",
  infra: "infra",
};

const startActions: Record<RoundKind, string> = {
  regular: auditActions.round,
  summoned: auditActions.summon,
  "high-stakes": auditActions.highStakes,
};

/** Stores the round and starts its agents. It is synchronous, so that two starts cannot race past a cap. */
export function startRound(
  context: ServiceContext,
  planned: PlannedRound,
  atMs: number,
  by: "schedule" | "operator",
): StartedPlay<number> {
  const round = context.commit(() => {
    const added = addRound(context, planned, atMs);
    if (by === "operator") context.audit("operator", startActions[added.kind], auditSubjects.round(added.id));
    return added;
  });
  context.log.info({ round: round.id, kind: round.kind, market: round.market.id }, `round ${round.id} started`);
  const roundContext = { ...context, venue: context.setup.venue, rules: ruleBookOf(context).rules, round };
  return context.plays.start(round.id, (halted) => playRound(roundContext, halted));
}

function addRound(context: ServiceContext, { market, kind }: PlannedRound, startedAtMs: number): Round {
  const { store } = context;
  const { config } = context.setup;
  recordTermsOfPlay(context);
  recordPassedOverSweep(context, "round", startedAtMs);
  const ruleBook = ruleBookOf(context);
  const { rules } = ruleBook;
  const round = {
    kind,
    market,
    startedAtMs,
    season: seasonAt(ruleBook.seasons, startedAtMs),
    stakeMicros: toMicros(kind === "high-stakes" ? rules.high_stakes_stake : rules.stake),
    sweptBefore: store.markets.thatWere("swept", [market]).size > 0,
  };
  store.markets.follow(market.conditionId);
  const roundId = store.rounds.add(round);
  const keys = config.contestants.map(({ key }) => key);
  const pastRounds = store.rounds.countedFor(keys, rules.memory_rounds);
  for (const [index, contestant] of config.contestants.entries()) {
    const memory = memoryOf(contestant.key, pastRounds[index] ?? []);
    store.runs.add({ roundId }, contestant, roundPrompt(ruleBook, round, config.contestants.length, memory));
  }
  return store.rounds.get(roundId);
}

async function playRound(context: RoundContext, halted: AbortSignal): Promise<void> {
  const { rules, round } = context;
  const { id: roundId, kind, market, stakeMicros } = round;
  const subject = { type: "round", roundId, kind, market, stakeMicros } as const;
  const contest = new Contest(context, subject, taskOf("round", rules.bet_seconds, [market]), halted);
  const participants = context.setup.config.contestants.flatMap((contestant) => {
    const entry = round.entries.find(({ agent }) => agent === contestant.key);
    return entry ? [bettor(context, contest, contest.addRun(entry, contestant))] : [];
  });
  await contest.play(participants);
  // If the engine is closing, the round stays open, and is then voided as interrupted.
  if (context.lifecycle.closed.aborted) return;
  context.commit(() => {
    context.store.rounds.end(roundId, contest.endMs());
    requestPublication(context, "round");
    requestStamps(context);
  });
  context.log.info({ round: roundId }, `round ${roundId} ended`);
}

function bettor(context: RoundContext, contest: Contest, agentRun: AgentRun): Participant {
  const { rules, round } = context;
  let cancelGrace = (): void => {};
  const bench = new BenchSession(context, contest, agentRun, {
    onBet(bet: Bet): void {
      agentRun.show({ bet });
      const [shares, cost] = [bet.sharesMicros, bet.costMicros].map(formatMoney);
      agentRun.note(`filled ${shares} shares of ${bet.outcome} for ${cost}`);
      cancelGrace = context.clock.after(rules.finish_seconds * secondMs, () => agentRun.stop());
    },
    onOrderInDoubt(failure): void {
      try {
        voidForFailure(context, round.id, agentRun.run, failure);
      } catch (error) {
        contest.fail(error);
      }
    },
  });

  async function finish(ending: RunEnding): Promise<void> {
    const { isHalted } = contest;
    const timing = contest.timingOf(bench.lastBetRequestMs);
    const venueFailure = await bench.close();
    cancelGrace();
    const hasBet = bench.bet !== null;
    const blame = blameForRoundRun({ ending, isHalted, hasBet, venueFailure, timing, cpu: agentRun.cpu });
    const { exit, failure } = (await blameAfterSilence(context, contest, agentRun, ending, blame)) ?? stoppedWithPlay;
    if (exit === "timeout") agentRun.note("the clock ran out with no bet");
    if (exit === "crash")
      agentRun.note(ending.exitCode ? `it ${crashWords(ending.exitCode)} before any bet` : "it ended with no bet");
    const record = (): void => agentRun.recordEnding(exit, { ...ending, failure });
    if (exit === "infra" && failure) {
      context.commit(() => {
        record();
        const { agent, name, cli } = agentRun.run;
        const isOwnWord = isSelfReported({ cli, exitCode: ending.exitCode, failure });
        voidForFailure(context, round.id, { agent, name }, failure, isOwnWord);
      });
    } else {
      // The round's end flushes every run's ending at once, and a power cut before it voids the round anyway.
      context.store.withoutFlush(record);
    }
    agentRun.show({ state: exit === "infra" && !failure ? "stopped" : shownState[exit], failure });
  }

  return { agentRun, bench: bench.handle, finish };
}
