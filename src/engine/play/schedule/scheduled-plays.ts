import type { Hold } from "../../../contract/status.js";
import { planRounds } from "../../../record/rules/round-plan.js";
import { capStateOf } from "../../store/home-reader.js";
import { confirmedSweepMarkets, roundCandidates } from "../markets/candidates.js";
import { startRound } from "../round/round.js";
import type { StartedPlay } from "../running-plays.js";
import { nextPollMs } from "../service-context.js";
import { startSweep } from "../sweep/sweep.js";
import { reportEmptySweep } from "../sweep/sweep-upkeep.js";
import { budgetHoldOn } from "./budget-hold.js";
import type { PlayType } from "./holds.js";
import type { Begin, PlayOrder, StartContext } from "./play-starter.js";

/** A function that starts the plays, or the reason why there is nothing to play. */
type Choice = Begin<StartedPlay> | string;

/** The schedule's standing requests: the day's sweep, and a round for each open slot. */
export class ScheduledPlays {
  readonly orders: PlayOrder[] = [
    { play: "sweep", by: "schedule", choose: () => this.#choose("sweep", () => this.#sweep()) },
    { play: "round", by: "schedule", choose: () => this.#choose("round", () => this.#rounds()) },
  ];
  readonly #emptyPolls = new Map<PlayType, Hold>();

  constructor(private readonly context: StartContext) {}

  /** A play for which the venue had nothing is not tried again before the next poll. */
  emptyPoll(play: PlayType): Hold | null {
    const hold = this.#emptyPolls.get(play);
    return hold?.untilMs === nextPollMs(this.context) ? hold : null;
  }

  retryNow(): void {
    this.#emptyPolls.clear();
  }

  async #choose(play: PlayType, choose: () => Promise<Choice>): Promise<Begin<StartedPlay> | null> {
    const untilMs = nextPollMs(this.context);
    const choice = await this.context.venueHealth.attempt("markets", choose);
    if (typeof choice === "function") return choice;
    const finding =
      choice === null
        ? ({ name: "venue", why: "the exchange is not available" } as const)
        : ({ name: "no-market", why: choice } as const);
    this.#emptyPolls.set(play, { ...finding, untilMs });
    return null;
  }

  async #rounds(): Promise<Choice> {
    const { context } = this;
    let candidateCount = 0;
    const markets = await context.feed.confirmed(
      (listed) => roundCandidates(context, listed),
      (candidates) => {
        candidateCount = candidates.length;
        return planRounds(candidates, capStateOf(context)).map(({ market }) => market);
      },
    );
    if (markets.length === 0) {
      return candidateCount > 0 ? "the category cap holds every eligible market" : "no market is eligible";
    }
    return (nowMs) =>
      planRounds(roundCandidates(context, markets), capStateOf(context, "caps", nowMs)).flatMap((planned) =>
        // Each round that starts uses some of the budget.
        budgetHoldOn({ play: "round", by: "schedule", isChecked: true }, context, nowMs)
          ? []
          : startRound(context, planned, nowMs, "schedule"),
      );
  }

  async #sweep(): Promise<Choice> {
    const { context } = this;
    const markets = await confirmedSweepMarkets(context);
    if (markets.length > 0)
      return (nowMs) => [startSweep(context, markets, nowMs, context.selfCheck.failures()) ?? []].flat();
    reportEmptySweep(context);
    return "no market is eligible";
  }
}
