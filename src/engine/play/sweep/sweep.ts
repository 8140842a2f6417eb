import type { Check, RunEnding } from "../../../contract/agent.js";
import type { Contestant } from "../../../contract/contestant.js";
import type { Failure } from "../../../contract/failure.js";
import type { Market } from "../../../contract/market.js";
import { duelKey, type Run, type Sweep } from "../../../contract/records.js";
import { dateOf, secondMs } from "../../../contract/units.js";
import { pinRuleBook } from "../../config/reload-setup.js";
import type { House } from "../../core/context.js";
import { ruleBookOf } from "../../core/home-reader.js";
import { isForecast, readAnswers } from "../../rules/answers.js";
import { sweepPrompt } from "../../rules/prompts.js";
import { seasonAt } from "../../rules/seasons.js";
import { type AgentRun, lostEnding } from "../agent-run.js";
import { Contest, type Player } from "../contest.js";
import { sealAndEnd } from "./seal.js";

/** Stores a new sweep, which the duels that wait join. Gives its date. */
export function addSweep(house: House, markets: Market[], startedAtMs: number): string {
  const { store, config } = house;
  const date = dateOf(startedAtMs);
  house.commit(() => {
    pinRuleBook(house);
    for (const { conditionId } of markets) store.markets.follow(conditionId);
    store.sweeps.add({ date, season: seasonAt(ruleBookOf(house).seasons, startedAtMs), startedAtMs }, markets);
    for (const duel of store.duels.on(null)) store.duels.join(duel.id, date);
    const prompt = sweepPrompt(ruleBookOf(house), markets, config.contestants.length);
    for (const { key, contestant } of entrantsOf(house, date)) {
      store.runs.add({ sweepDate: date }, { ...contestant, key }, prompt);
    }
  });
  return date;
}

/** Runs those who have not answered yet, then seals. One whose check failed loses the day to infrastructure. */
export function runSweep(house: House, date: string, failedChecks: Check[]): void {
  house.log.info({ date }, `sweep of ${date} started`);
  house.plays.start(date, async (halted) => {
    const sweep = house.store.sweeps.get(date);
    const subject = { type: "sweep", date, markets: sweep.markets.length } as const;
    const contest = new Contest(house, subject, ruleBookOf(house).rules.sweep_seconds * secondMs, halted);
    const entrants = entrantsOf(house, date);
    const players: Player[] = [];
    for (const run of sweep.runs.filter(({ status }) => status === "running")) {
      const contestant = entrants.find(({ key }) => key === run.agent)?.contestant;
      const check = failedChecks.find(({ name }) => name === contestant?.key);
      if (!contestant) loseRun(house, run, { cause: "operator", detail: "It left the roster.", resetsAtMs: null });
      else if (check)
        loseRun(house, run, { cause: check.cause ?? "engine", detail: check.detail, resetsAtMs: check.resetsAtMs });
      else players.push(forecaster(sweep, contest, contest.seat(run, { ...contestant, model: run.requestedModel })));
    }
    await contest.play(players);
    if (!contest.isHalted) await sealAndEnd(house, date, () => contest.endMs());
  });
}

export function loseRun(house: House, run: Run, failure: Failure): void {
  house.commit(() => house.store.runs.end(run.runId, "infra", lostEnding(failure)));
}

/** The roster, then the old side of each of that day's duels. */
function entrantsOf({ store, config }: House, date: string): { key: string; contestant: Contestant }[] {
  const oldSides = store.duels.on(date).flatMap(({ id, agent, oldModel }) => {
    const contestant = config.contestants.find(({ key }) => key === agent);
    return contestant ? [{ key: duelKey(id, "old"), contestant: { ...contestant, model: oldModel } }] : [];
  });
  return [...config.contestants.map((contestant) => ({ key: contestant.key, contestant })), ...oldSides];
}

function forecaster(sweep: Sweep, contest: Contest, seat: AgentRun): Player {
  const markets = sweep.markets.map(({ market }) => market);

  function finish(ending: RunEnding): void {
    const answers = readAnswers(ending.answer, markets);
    const forecasts = answers.filter(isForecast).length;
    // A run that the engine cut short before it answered stays open, and is taken up again.
    if (forecasts === 0 && contest.isHalted && ending.exit === "stopped") return;
    // What it had written when its plumbing failed is its answer only if nothing is missing.
    const isLost = ending.failure !== null && forecasts < markets.length;
    const ownExit = ({ finished: "done", stopped: "timeout", crashed: "crash" } as const)[ending.exit];
    if (!isLost) seat.note(`${forecasts} of ${markets.length} markets forecast`);
    seat.recordEnding(isLost ? "infra" : ownExit, ending, isLost ? null : answers);
    seat.show({
      state: isLost ? "infra" : forecasts > 0 ? "done" : "forfeit",
      forecasts: isLost ? 0 : forecasts,
      failure: ending.failure,
    });
  }

  return { seat, bench: null, finish };
}
