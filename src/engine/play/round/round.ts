import type { RunEnding } from "../../../contract/agent.js";
import type { LiveRunState } from "../../../contract/live.js";
import type { Bet, Round } from "../../../contract/records.js";
import { fromMicros, secondMs, toMicros } from "../../../contract/units.js";
import { pinRuleBook } from "../../config/reload-setup.js";
import type { House } from "../../core/context.js";
import { ruleBookOf } from "../../core/home-reader.js";
import { memoryOf, roundPrompt } from "../../rules/prompts.js";
import type { PlannedRound } from "../../rules/round-plan.js";
import { seasonAt } from "../../rules/seasons.js";
import type { RunExit } from "../../store/runs.js";
import type { AgentRun } from "../agent-run.js";
import { Contest, type Player } from "../contest.js";
import { BenchSession } from "./bench-session.js";
import type { RoundContext } from "./place-bet.js";
import { voidForFailure } from "./voids.js";

const shownState: Record<RunExit, LiveRunState> = {
  done: "done",
  timeout: "forfeit",
  crash: "forfeit",
  infra: "infra",
};

/** Takes the slot and starts the agents. It does not yield before the round is stored, so no two can race past a cap. */
export function startRound(house: House, planned: PlannedRound, atMs: number): number {
  const round = house.commit(() => addRound(house, planned, atMs));
  house.log.info({ round: round.id, kind: round.kind, market: round.market.id }, `round ${round.id} started`);
  const context = { house, venue: house.setup.venue, rules: ruleBookOf(house).rules, round };
  house.plays.start(round.id, (halted) => playRound(context, halted));
  return round.id;
}

function addRound(house: House, { market, kind }: PlannedRound, startedAtMs: number): Round {
  const { store, config } = house;
  pinRuleBook(house);
  const ruleBook = ruleBookOf(house);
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
  for (const contestant of config.contestants) {
    const memory = memoryOf(contestant.key, store.rounds.countedFor(contestant.key, rules.memory_rounds));
    store.runs.add({ roundId }, contestant, roundPrompt(ruleBook, round, config.contestants.length, memory));
  }
  return store.rounds.get(roundId);
}

async function playRound(context: RoundContext, halted: AbortSignal): Promise<void> {
  const { house, rules, round } = context;
  const { id: roundId, kind, market, stakeMicros } = round;
  const subject = { type: "round", roundId, kind, market, stakeMicros } as const;
  const contest = new Contest(house, subject, rules.bet_seconds * secondMs, halted);
  const players = house.config.contestants.flatMap((contestant) => {
    const entry = round.entries.find(({ agent }) => agent === contestant.key);
    return entry ? [bettor(context, contest, contest.seat(entry, contestant))] : [];
  });
  await contest.play(players);
  // Left as it is, it is voided as an interrupted round.
  if (house.closed.aborted) return;
  house.commit(() => {
    house.store.rounds.end(roundId, contest.endMs());
    // Its market may have resolved while it ran.
    if (house.store.rounds.get(roundId).state === "resolved") house.requestPublication();
  });
  house.log.info({ round: roundId }, `round ${roundId} ended`);
}

function bettor(context: RoundContext, contest: Contest, seat: AgentRun): Player {
  const { house, rules, round } = context;
  let cancelGrace = (): void => {};
  const bench = new BenchSession(context, contest, seat.run, {
    onBet(bet: Bet): void {
      seat.show({ bet });
      const [shares, cost] = [bet.sharesMicros, bet.costMicros].map((micros) => fromMicros(micros).toFixed(2));
      seat.note(`filled ${shares} shares of ${bet.outcome} for ${cost}`);
      cancelGrace = house.clock.after(rules.finish_seconds * secondMs, () => seat.stop());
    },
    onOrderInDoubt(failure): void {
      try {
        voidForFailure(house, round.id, seat.run.name, failure);
      } catch (error) {
        contest.fail(error);
      }
    },
  });

  async function finish(ending: RunEnding): Promise<void> {
    const wasHalted = contest.isHalted && ending.exit === "stopped";
    const venueFailure = await bench.close();
    cancelGrace();
    // Whatever a halt broke on the way out is not the cause of anything.
    const failure = wasHalted ? null : (ending.failure ?? venueFailure);
    const forfeit = ending.exit === "stopped" ? "timeout" : "crash";
    const exit = bench.bet ? "done" : failure || wasHalted ? "infra" : forfeit;
    if (exit === "timeout") seat.note("the clock ran out with no bet");
    if (exit === "crash") seat.note("it ended with no bet");
    house.commit(() => {
      seat.recordEnding(exit, { ...ending, failure });
      if (exit === "infra" && failure) voidForFailure(house, round.id, seat.run.name, failure);
    });
    seat.show({ state: wasHalted && !bench.bet ? "stopped" : shownState[exit], failure });
  }

  return { seat, bench: bench.handle, finish };
}
