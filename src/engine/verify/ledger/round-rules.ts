import type { RuleBook, Rules } from "../../../contract/rules.js";
import { dayMs, fromMicros, hourMs, secondMs, toMicros, toMs } from "../../../contract/units.js";
import type { PublicBet } from "../../../record/facts/bet.js";
import type { ContestantJson } from "../../../record/facts/contestant.js";
import type { PublicRound } from "../../../record/facts/round.js";
import { playersOf } from "../../../record/facts/round.js";
import type { PublicEntry } from "../../../record/facts/run.js";
import type { LineOf } from "../../../record/ledger/lines.js";
import { hasRoomToRun, nextSlotMs, withinCategoryCap } from "../../../record/rules/caps.js";
import { walkAsks } from "../../../record/rules/fills.js";
import { seasonAt } from "../../../record/rules/seasons.js";
import { shown } from "../../../text/shown.js";
import type { RecentRounds } from "./recent-rounds.js";

/** An exchange rounds an order to its own lot size. */
const mostLiveOverfill = 1.01;

export function* startFaults(
  line: LineOf<"round-started">,
  { rules, seasons }: RuleBook,
  recent: RecentRounds,
): Generator<string> {
  const { kind, category, stake } = line;
  const nowMs = toMs(line.at);
  const dueStake = kind === "high-stakes" ? rules.high_stakes_stake : rules.stake;
  if (stake !== dueStake) yield `has a stake of ${stake}, where the rules give a ${kind} round ${dueStake}`;
  if (line.season !== seasonAt(seasons, nowMs)) yield "is not in the season in which it started";

  const today = recent.capState(nowMs, dayMs, rules);
  const slotMs = nextSlotMs(kind, today);
  // The operator may use any other slot before it opens.
  if (slotMs === null || (kind === "high-stakes" && slotMs > nowMs)) yield `had no slot for a ${kind} round`;
  if (!hasRoomToRun(today)) yield `started while ${rules.rounds_at_once} others ran`;
  if (
    kind === "regular" &&
    !withinCategoryCap(category, recent.capState(nowMs, rules.category_window_hours * hourMs, rules))
  ) {
    yield `passed the cap on the category ${shown(category)}`;
  }
}

export function* playFaults(round: PublicRound, rules: Rules, roster: ContestantJson[]): Generator<string> {
  const players = playersOf(round).map(({ agent, name }) => [agent, name]);
  if (JSON.stringify(players) !== JSON.stringify(roster.map(({ key, name }) => [key, name])))
    yield "was not played by the roster in force";
  if ((round.endedAtMs ?? Infinity) < round.startedAtMs) yield "ended before it started";
  if (!round.void && (round.status.result?.resolvedAtMs ?? Infinity) < round.startedAtMs) {
    yield "started after its market had resolved, and is not void";
  }
  for (const [index, entry] of round.entries.entries()) {
    for (const fault of entryFaults(entry, round.stakeMicros, rules, roster[index]))
      yield `has an entry for ${shown(entry.agent)} ${fault}`;
  }
}

function* entryFaults(
  { bet, exitReason, ...run }: PublicEntry,
  stakeMicros: number,
  rules: Rules,
  listed?: ContestantJson,
): Generator<string> {
  if (listed?.key === run.agent && listed.model_id !== run.requestedModel) yield "with a model other than the roster's";
  if (exitReason === "infra" || exitReason === null) yield "that did not finish, though the round is not void";
  else if ((exitReason === "bet") !== (bet !== null)) yield "whose exit_reason contradicts its bet";
  if (!bet) return;
  if (bet.decidedMs < 0 || bet.decidedMs > rules.bet_seconds * secondMs) {
    yield `that was decided at ${bet.decidedMs / secondMs} s, on a clock of ${rules.bet_seconds}`;
  }
  if (bet.limitMicros > toMicros(rules.max_limit_price)) yield `with a limit over ${rules.max_limit_price}`;
  yield* fillFaults(bet, stakeMicros);
}

/** A live order asks for the shares that the walk gives, and the exchange decides the rest. */
function* fillFaults(bet: PublicBet, stakeMicros: number): Generator<string> {
  const asks = bet.asks ?? [];
  if (asks.some((ask, index) => ask.priceMicros < (asks[index - 1]?.priceMicros ?? 0)))
    yield "whose asks are not cheapest first";
  const { sharesMicros, costMicros } = walkAsks(asks, bet.limitMicros, stakeMicros);
  const isSound =
    bet.orders === "live"
      ? bet.sharesMicros <= sharesMicros * mostLiveOverfill
      : bet.sharesMicros === sharesMicros && bet.costMicros === costMicros;
  if (isSound) return;
  const purchase = (shares: number, cost: number): string => `${fromMicros(shares)} shares for ${fromMicros(cost)}`;
  yield `that filled ${purchase(bet.sharesMicros, bet.costMicros)}, where the stake buys ${purchase(sharesMicros, costMicros)} from its asks`;
}
