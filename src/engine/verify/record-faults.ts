import { duelKey } from "../../contract/records.js";
import { paths, sealedPath } from "../../record/export-paths.js";
import type { PublicRound } from "../../record/facts/round.js";
import { playersOf } from "../../record/facts/round.js";
import type { Player } from "../../record/facts/run.js";
import type { PublicSweep, PublicSweptMarket } from "../../record/facts/sweep.js";
import type { PublicRecord } from "../../record/public-record.js";
import { valueMicros } from "../../record/rules/scoring.js";
import { shown } from "../../text/shown.js";

/** The tolerance on a fill's cost, since an exchange rounds each match of an order separately. */
const fillRoundingMicros = 1000;

type SweptMarkets = Map<string, { sweep: PublicSweep; swept: PublicSweptMarket }>;

/** Finds facts that contradict each other or the rules, which recomputing the figures would not reveal. */
export function* recordFaults(record: PublicRecord): Generator<string> {
  const contestants = new Set(record.everyContestant.map((contestant) => contestant.key));
  if (contestants.size < record.everyContestant.length) yield `${paths.methodology} repeats a contestant`;
  const forecasters = new Set([...contestants, ...record.duels.map((duel) => duelKey(duel.id, "old"))]);

  const sweptMarkets: SweptMarkets = new Map();
  for (const sweep of record.sweeps) {
    const where = sealedPath(sweep.date);
    for (const fault of unknownAgentFaults(sweep.runs, forecasters)) yield `${where} ${fault}`;
    for (const swept of sweep.markets) {
      const earlier = sweptMarkets.get(swept.market.conditionId)?.sweep.date;
      if (earlier) yield `${where}: market ${shown(swept.market.id)} was already swept on ${earlier}`;
      sweptMarkets.set(swept.market.conditionId, { sweep, swept });
    }
  }

  for (const { agent, runsWithUnknownCost, isLowerBound } of record.spending) {
    if (runsWithUnknownCost > 0 && !isLowerBound)
      yield `${paths.metrics} gives the cost of ${shown(agent)} as exact, though some of its runs have none`;
  }

  const played = new Set<string>();
  for (const [index, round] of record.rounds.entries()) {
    const where = `${paths.rounds}: round ${round.id}`;
    const expectedId = (record.rounds[index - 1]?.id ?? 0) + 1;
    if (round.id !== expectedId) yield `${where} stands where round ${expectedId} should`;
    if (played.has(round.market.conditionId)) yield `${where} is the second on its market`;
    played.add(round.market.conditionId);
    const players = playersOf(round);
    if (new Set(players.map(({ agent }) => agent)).size < players.length)
      yield `${where} has two entries for one agent`;
    const faults = [
      ...unknownAgentFaults(players, contestants),
      ...betFaults(round),
      ...sweptFaults(round, sweptMarkets),
    ];
    for (const fault of faults) yield `${where} ${fault}`;
  }
}

/** A contestant that is left off the roster would vanish from every table. */
function unknownAgentFaults(runs: Player[], known: Set<string>): string[] {
  return runs
    .filter((run) => !known.has(run.agent))
    .map((run) => `has a run by ${shown(run.agent)}, who is on no roster`);
}

function* betFaults({ entries, market }: PublicRound): Generator<string> {
  for (const { agent, bet } of entries) {
    if (!bet) continue;
    if (!market.outcomes.includes(bet.outcome)) yield `has a bet by ${shown(agent)} on an outcome that it lacks`;
    if (bet.costMicros > valueMicros(bet.sharesMicros, bet.limitMicros) + fillRoundingMicros) {
      yield `has a fill for ${shown(agent)} above its limit price`;
    }
  }
}

function* sweptFaults(round: PublicRound, sweptMarkets: SweptMarkets): Generator<string> {
  const found = sweptMarkets.get(round.market.conditionId);
  if (!found) return;
  const { sweep, swept } = found;
  if (sweep.seal.sealedAtMs < round.startedAtMs && !round.sweptBefore) {
    yield `is not marked swept_before, though the sweep of ${sweep.date} had its market`;
  }
  const [own, other] = [round.status.result, swept.status.result];
  if (own && other && own.winner !== other.winner) {
    yield `was won by ${shown(own.winner)}, but by ${shown(other.winner)} in the sweep of ${sweep.date}`;
  }
}
