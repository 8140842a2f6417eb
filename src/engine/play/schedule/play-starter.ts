import { Refusal } from "../../../contract/failure.js";
import { ruleBookOf } from "../../store/home-reader.js";
import type { SelfChecker } from "../health/self-check.js";
import type { VenueHealth } from "../health/venue-health.js";
import type { SettlementContext } from "../markets/settlement.js";
import type { StartedPlay } from "../running-plays.js";
import { holdsOn, type PlayRequest } from "./holds.js";

/** Starts the chosen plays at that time. It does not yield, so that no two starts can race past a cap. */
export type Begin<Play> = (nowMs: number) => Play[];

/** A request to play, from the schedule or the operator. */
export interface PlayOrder<Play extends StartedPlay = StartedPlay> extends Omit<PlayRequest, "isChecked"> {
  /** Chooses markets, with the venue's current prices. Null if there is nothing to play. */
  choose(): Promise<Begin<Play> | null>;
}

export interface StartContext extends SettlementContext {
  readonly venueHealth: VenueHealth;
  readonly selfCheck: SelfChecker;
}

/**
 * The one way to start a play: choose markets, run the self-check, choose again, and begin unless something holds it.
 * A hold skips the schedule's request, and refuses the operator's. Callers take turns in the scheduler's queue.
 */
export async function startPlays<Play extends StartedPlay>(
  context: StartContext,
  orders: PlayOrder<Play>[],
): Promise<Play[]> {
  const { clock, clockWatch, selfCheck } = context;
  // Markets come first, because a self-check costs every contestant a model call.
  const wanted = [...(await chooseFor(context, orders, false)).keys()];
  if (wanted.length === 0) return [];
  const { rules } = ruleBookOf(context);
  await selfCheck.beforePlay(
    Math.max(...wanted.map(({ play }) => (play === "sweep" ? rules.sweep_seconds : rules.bet_seconds))),
  );
  const confirmed = await chooseFor(context, wanted, true);

  clockWatch.review();
  const nowMs = clock.nowMs();
  const started = [...confirmed].flatMap(([order, begin]) =>
    mayStart(context, order, true, nowMs) ? begin(nowMs) : [],
  );
  if (started.length > 0) selfCheck.notePlayStarted();
  return started;
}

async function chooseFor<Play extends StartedPlay>(
  context: StartContext,
  orders: PlayOrder<Play>[],
  isChecked: boolean,
): Promise<Map<PlayOrder<Play>, Begin<Play>>> {
  const chosen = new Map<PlayOrder<Play>, Begin<Play>>();
  for (const order of orders) {
    const begin = mayStart(context, order, isChecked, context.clock.nowMs()) && (await order.choose());
    if (begin) chosen.set(order, begin);
  }
  return chosen;
}

function mayStart(context: StartContext, request: PlayRequest, isChecked: boolean, nowMs: number): boolean {
  const [hold] = holdsOn({ ...request, isChecked }, context, context.processState(), nowMs);
  if (hold && request.by === "operator") throw new Refusal(hold.refusal);
  return !hold;
}
