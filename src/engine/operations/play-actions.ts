import { Refusal } from "../../contract/failure.js";
import type { IneligibleReason, Market } from "../../contract/market.js";
import type { Actions } from "../../contract/operations.js";
import type { Round, RoundKind, Sweep } from "../../contract/records.js";
import { dateOf, startOfDayMs } from "../../contract/units.js";
import type { House } from "../core/context.js";
import { capStateOf, ruleBookOf } from "../core/home-reader.js";
import type { SelfChecker } from "../health/self-check.js";
import { confirmedSweepMarkets, findMarket, judgeMarkets } from "../markets/candidates.js";
import { startRound } from "../play/round/round.js";
import { addSweep, runSweep } from "../play/sweep/sweep.js";
import { wrapUpInterruptedSweep } from "../play/sweep/sweep-upkeep.js";
import { hasRoomToRun, nextSlotMs, slotOpeningsMs } from "../rules/caps.js";
import type { Scheduler } from "../schedule/scheduler.js";

const reasonWords: Record<IneligibleReason, string> = {
  closed: "it is not open",
  "too-soon": "it closes too soon",
  "too-far": "it closes too far ahead",
  favourite: "its favourite costs too much",
  "no-sellers": "an outcome has no sellers",
  subject: "it is about death, violence or disaster",
  "category-cap": "its category has had its share of the week's rounds",
  played: "it has had its round",
  vetoed: "the operator ruled it out",
};

/** Play on the operator's word. It obeys eligibility, the caps and the self-check, but no pause or wait. */
export function playActions(house: House, { queue, selfCheck }: Scheduler): Pick<Actions, "startRound" | "startSweep"> {
  const { store, plays } = house;

  async function finished(id: number | string): Promise<void> {
    await plays.ended(id);
    const fault = house.faults.evidence;
    if (fault) throw new Refusal(fault);
  }

  return {
    async startRound({ market, kind, wait }): Promise<Round> {
      const roundId = await queue.take(() => roundNow(house, selfCheck, market, kind));
      if (wait) await finished(roundId);
      return store.rounds.get(roundId);
    },
    async startSweep({ wait }): Promise<Sweep> {
      const date = await queue.take(() => sweepNow(house, selfCheck));
      if (wait) await finished(date);
      return store.sweeps.get(date);
    },
  };
}

async function roundNow(house: House, selfCheck: SelfChecker, name: string, kind: RoundKind): Promise<number> {
  house.feed.forget();
  const listed = findMarket(await house.feed.listed(), name);
  refuseRound(house, listed, kind);
  await selfCheck.beforePlay(ruleBookOf(house).rules.bet_seconds);
  if (selfCheck.isFailing()) throw failedCheck(selfCheck);

  const market = findMarket(await house.feed.current([listed]), listed.conditionId);
  const atMs = refuseRound(house, market, kind);
  const roundId = startRound(house, { market, kind }, atMs);
  selfCheck.playStarted();
  house.commit(() => house.audit("operator", kind === "regular" ? "round" : `${kind} round`, `round ${roundId}`));
  return roundId;
}

/** Gives the time at which the round was found to be allowed. */
function refuseRound(house: House, market: Market, kind: RoundKind): number {
  refuseAnyPlay(house);
  const reasons = (judgeMarkets(house, [market])[0]?.reasons ?? []).filter(
    (reason) => kind === "regular" || reason !== "category-cap",
  );
  if (reasons.length > 0) {
    const why = reasons.map((reason) => `${reasonWords[reason]} (${reason})`).join("; ");
    throw new Refusal(`Market ${market.id} is not eligible: ${why}. \`pitboss markets\` shows those that are.`);
  }
  const capState = capStateOf(house);
  const { nowMs, rules } = capState;
  const slots = slotOpeningsMs(kind, startOfDayMs(nowMs), rules);
  if (kind === "high-stakes" && (slots[0] ?? Infinity) > nowMs) {
    const when = `on a Friday, from ${rules.high_stakes_hour_utc}:00 UTC`;
    throw new Refusal(rules.high_stakes_friday ? `A high-stakes round starts ${when}.` : "high_stakes_friday is off.");
  }
  if (nextSlotMs(kind, capState) === null) {
    throw new Refusal(`Today's cap of ${slots.length} on ${kind} rounds is reached. It starts afresh at 00:00 UTC.`);
  }
  if (!hasRoomToRun(capState))
    throw new Refusal(`At most ${rules.rounds_at_once} rounds run at once. Wait for one to end.`);
  return nowMs;
}

async function sweepNow(house: House, selfCheck: SelfChecker): Promise<string> {
  refuseAnyPlay(house);
  house.feed.forget();
  const interrupted = house.store.sweeps.last();
  await wrapUpInterruptedSweep(house);
  // Sealing today's interrupted sweep is all that was left to do.
  const last = house.store.sweeps.last();
  if (interrupted?.endedAtMs === null && last?.endedAtMs && last.date === dateOf(house.clock.nowMs())) return last.date;

  await sweepPlan(house);
  await selfCheck.beforePlay(ruleBookOf(house).rules.sweep_seconds);
  if (!selfCheck.allowsSweep()) throw failedCheck(selfCheck);
  const plan = await sweepPlan(house);
  refuseAnyPlay(house);
  const date = "resume" in plan ? plan.resume : addSweep(house, plan.markets, house.clock.nowMs());
  house.commit(() => house.audit("operator", "sweep", `sweep of ${date}`));
  runSweep(house, date, selfCheck.failures());
  selfCheck.playStarted();
  return date;
}

async function sweepPlan(house: House): Promise<{ resume: string } | { markets: Market[] }> {
  const last = house.store.sweeps.last();
  if (last && house.plays.has(last.date)) throw new Refusal(`The sweep of ${last.date} is running.`);
  if (last?.endedAtMs === null) return { resume: last.date };
  if (last && last.date >= dateOf(house.clock.nowMs())) {
    throw new Refusal(`The sweep of ${last.date} is done, and a day has only one. \`pitboss sweeps\` shows it.`);
  }
  const markets = await confirmedSweepMarkets(house);
  if (markets.length === 0) throw new Refusal("No eligible market is left to sweep. `pitboss markets` shows why.");
  return { markets };
}

function refuseAnyPlay(house: House): void {
  if (house.stopping.aborted) throw new Refusal("The engine is stopping, so nothing new starts.");
  if (!house.clockWatch.isSteady()) throw new Refusal("The system clock cannot be trusted. See `pitboss incidents`.");
}

function failedCheck(selfCheck: SelfChecker): Refusal {
  const findings = selfCheck.failures().map(({ name, detail, remedy }) => `${name}: ${detail} ${remedy ?? ""}`.trim());
  return new Refusal(["The self-check failed, so nothing started.", ...findings].join("\n"));
}
