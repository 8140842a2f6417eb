import { baselineStrategies } from "../../contract/contestant.js";
import { Refusal } from "../../contract/failure.js";
import type { Actions, Candidate } from "../../contract/operations.js";
import type { ChangelogEntry, Duel, Round } from "../../contract/records.js";
import { dateOf, fromMicros, secondMs } from "../../contract/units.js";
import { oneLine } from "../../text/trim.js";
import { reloadSetup } from "../config/reload-setup.js";
import type { House } from "../core/context.js";
import { configuredRuleBook, ruleBookOf } from "../core/home-reader.js";
import { reportIncident } from "../core/incidents.js";
import { findMarket, judgeMarkets } from "../markets/candidates.js";
import { lookForResults } from "../markets/settlement.js";
import { voidRound } from "../play/round/voids.js";
import { amendmentsBetween } from "../rules/amendments.js";
import { scoreBet } from "../rules/scoring.js";
import { rulesAreFrozen } from "../rules/seasons.js";

const maxReasonChars = 500;
const resultLookLimitMs = 10 * secondMs;
/** It goes on a CLI's command line. */
const modelId = /^[A-Za-z0-9][\w.:/@[\]-]{0,99}$/;

type RecordActions = Pick<Actions, "veto" | "queueDuel" | "voidRound" | "unvoidRound" | "amend">;

/** The operator's changes to the record. Each is one commit, with its line in the audit log. */
export function recordActions(house: House): RecordActions {
  return {
    veto: async ({ market, reason }) => veto(house, market, checkedReason(reason)),
    queueDuel: async ({ agent, against }) => queueDuel(house, agent, against),
    voidRound: async ({ roundId, reason }) => voidByOperator(house, roundId, checkedReason(reason)),
    unvoidRound: async ({ roundId, reason }) => unvoid(house, roundId, checkedReason(reason)),
    amend: async ({ reason }) => amend(house, checkedReason(reason)),
  };
}

export function setPaused(house: House, paused: boolean): void {
  if ((house.store.facts.get("paused") === true) === paused) return;
  house.commit(() => {
    house.store.facts.set("paused", paused);
    house.audit("operator", paused ? "pause" : "resume", "play");
  });
}

async function veto(house: House, name: string, reason: string): Promise<Candidate> {
  const market = findMarket(await house.feed.listed(), name);
  const { markets } = house.store;
  if (markets.thatWere("vetoed", [market]).size > 0) throw new Refusal(`Market ${market.id} is already vetoed.`);
  const round = house.store.rounds.onMarket(market.conditionId);
  if (round && !round.void)
    throw new Refusal(`Market ${market.id} has had round ${round.id}. Void that round instead.`);
  house.commit(() => {
    markets.veto(market.conditionId);
    house.audit("operator", "veto", `market ${market.id}`, reason);
  });
  return judgeMarkets(house, [market])[0] as Candidate;
}

function queueDuel(house: House, agent: string, oldModel: string): Duel {
  reloadOrRefuse(house);
  const { store, config } = house;
  const contestant = config.contestants.find(({ key }) => key === agent);
  if (!contestant) {
    throw new Refusal(
      `There is no contestant "${agent}". Choose one of: ${config.contestants.map(({ key }) => key).join(", ")}.`,
    );
  }
  if (!modelId.test(oldModel)) throw new Refusal("That is not a model id. Give it as the contestant's CLI takes it.");
  if (contestant.cli === "baseline" && !baselineStrategies.some((strategy) => strategy === oldModel)) {
    throw new Refusal(`A baseline's model is one of: ${baselineStrategies.join(", ")}.`);
  }
  if (oldModel === contestant.model)
    throw new Refusal(`${contestant.name} already runs ${oldModel}. Name another model.`);
  if (store.duels.on(null).some((duel) => duel.agent === agent && duel.oldModel === oldModel)) {
    throw new Refusal("That duel is already waiting for the next sweep.");
  }
  return house.commit(() => {
    house.audit("operator", "duel", `${agent}: ${contestant.model} against ${oldModel}`);
    return store.duels.queue({ agent, name: contestant.name, oldModel, newModel: contestant.model });
  });
}

async function voidByOperator(house: House, roundId: number, reason: string): Promise<Round> {
  const aftermath = await knownResultOf(house, roundId, -1);
  const earlier = house.store.rounds.get(roundId).void;
  if (earlier) throw new Refusal(`Round ${roundId} is already void: ${earlier.reason}`);
  voidRound(house, roundId, { cause: "operator", reason, aftermath });
  return house.store.rounds.get(roundId);
}

async function unvoid(house: House, roundId: number, reason: string): Promise<Round> {
  const { store } = house;
  const aftermath = await knownResultOf(house, roundId, 1);
  const round = store.rounds.get(roundId);
  if (!round.void) throw new Refusal(`Round ${roundId} is not void.`);
  if (round.void.cause !== "operator") {
    throw new Refusal(
      `Round ${roundId} is void for the cause "${round.void.cause}". Only your own void can be reversed.`,
    );
  }
  if (store.rounds.wasCutShort(roundId)) {
    throw new Refusal(
      `Round ${roundId} was voided while it ran, so its agents did not all get their time. It stays void.`,
    );
  }
  if (round.status.state === "void")
    throw new Refusal(`The market of round ${roundId} is void, so the round stays void.`);
  house.commit(() => {
    store.rounds.setVoid(roundId, null);
    house.audit("operator", "unvoid", `round ${roundId}`, reason);
    reportIncident(house, `round:${roundId}`, {
      cause: "operator",
      title: `The void of round ${roundId} is reversed`,
      what: aftermath ? `${reason} (${aftermath})` : reason,
      fix: "The round stands as it was played.",
      roundId,
    });
    house.requestPublication();
  });
  return store.rounds.get(roundId);
}

/** An operator who acts on a known result does so in public, with what each agent gains or loses by it. */
async function knownResultOf(house: House, roundId: number, sign: 1 | -1): Promise<string | undefined> {
  const { market, entries, endedAtMs, status } = house.store.rounds.get(roundId);
  // The store can be behind the world, above all when the engine has been stopped.
  const mayBeStale = endedAtMs !== null && status.result === null;
  if (mayBeStale && !(await lookForResults(house, [market], resultLookLimitMs))) {
    return "The exchange could not be asked whether the result was already known.";
  }
  const { result } = house.store.rounds.get(roundId).status;
  if (!result) return undefined;
  const changes = entries.map(({ name, bet }) => {
    const tokens = sign * fromMicros(scoreBet(bet, market.outcomes, result).profitMicros);
    return `${name} ${tokens < 0 ? "" : "+"}${Math.abs(tokens) === 0 ? "0.00" : tokens.toFixed(2)}`;
  });
  return `The result was already known. Change in profit: ${changes.join(", ")}.`;
}

function amend(house: House, reason: string): ChangelogEntry {
  reloadOrRefuse(house);
  const { store, clock } = house;
  if (!store.facts.get("ruleBook")) {
    throw new Refusal("Nothing has been played yet, so the configuration's rules are in force without an amendment.");
  }
  const inForce = ruleBookOf(house);
  if (rulesAreFrozen(inForce.seasons, clock.nowMs())) {
    throw new Refusal(
      `The rules have been frozen since Season 2 began on ${inForce.seasons[1]}. New rules need a new home.`,
    );
  }
  const proposed = configuredRuleBook(house);
  const amendments = amendmentsBetween(inForce, proposed);
  if (amendments.length === 0) throw new Refusal("There is nothing to amend. Change [rules] in pitboss.toml first.");
  const entry = { date: dateOf(clock.nowMs()), change: `${amendments.join("; ")}.`, reason };
  house.commit(() => {
    store.facts.set("ruleBook", { ...proposed, seasons: inForce.seasons });
    store.history.addChange(entry);
    house.audit("operator", "amend", entry.change, reason);
    house.requestPublication();
  });
  return entry;
}

function reloadOrRefuse(house: House): void {
  const problem = reloadSetup(house);
  if (problem) throw new Refusal(problem);
}

function checkedReason(text: string): string {
  const reason = oneLine(text);
  if (reason === "") throw new Refusal("Give a reason. It goes in the public audit log.");
  if (reason.length > maxReasonChars) throw new Refusal(`A reason has at most ${maxReasonChars} characters.`);
  return reason;
}
