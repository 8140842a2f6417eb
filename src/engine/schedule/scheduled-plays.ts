import type { Market } from "../../contract/market.js";
import type { Upcoming } from "../../contract/status.js";
import { dateOf } from "../../contract/units.js";
import type { House } from "../core/context.js";
import { capStateOf, ruleBookOf } from "../core/home-reader.js";
import type { SelfChecker } from "../health/self-check.js";
import { confirmedSweepMarkets, roundCandidates } from "../markets/candidates.js";
import { startRound } from "../play/round/round.js";
import { addSweep, runSweep } from "../play/sweep/sweep.js";
import { reportEmptySweep } from "../play/sweep/sweep-upkeep.js";
import { planRounds } from "../rules/round-plan.js";
import { isDue, roundOutlook, sweepOutlook } from "./holds.js";

/** Markets that the venue has just confirmed, for each kind of play. Null is a kind that cannot start. */
interface Batch {
  rounds: Market[] | null;
  /** Empty for a sweep that is resumed on its own markets. */
  sweep: Market[] | null;
}

/** Starts the rounds and the sweep that the schedule calls for, after one self-check. */
export class ScheduledPlays {
  #sweepCheckedOn: string | null = null;
  #venueRestsUntilMs: number | null = null;
  #whyNoRound: string | null = null;
  #whyNoSweep: string | null = null;

  constructor(
    private readonly house: House,
    private readonly selfCheck: SelfChecker,
  ) {}

  async startDue(): Promise<void> {
    const { house, selfCheck } = this;
    // Markets are looked for first, because a self-check costs every contestant a turn.
    const found = await this.#gather();
    if (!found.rounds && !found.sweep) return;
    const { rules } = ruleBookOf(house);
    await selfCheck.beforePlay(Math.max(found.sweep ? rules.sweep_seconds : 0, found.rounds ? rules.bet_seconds : 0));
    if (found.sweep) this.#sweepCheckedOn = dateOf(house.clock.nowMs());

    const confirmed = await this.#gather();
    if (house.stopping.aborted || !house.clockWatch.isSteady()) return;
    if (found.sweep && confirmed.sweep && this.#wantsSweep()) this.#startSweep(confirmed.sweep);
    if (found.rounds && confirmed.rounds && this.#wantsRounds()) {
      const capState = capStateOf(house);
      for (const planned of planRounds(roundCandidates(house, confirmed.rounds), capState)) {
        startRound(house, planned, capState.nowMs);
        selfCheck.playStarted();
      }
    }
  }

  nextRound(): Upcoming {
    return this.#held(roundOutlook(this.house), this.selfCheck.isFailing(), this.#whyNoRound);
  }

  nextSweep(): Upcoming {
    return this.#held(this.#sweepOutlook(), !this.selfCheck.allowsSweep(), this.#whyNoSweep);
  }

  async #gather(): Promise<Batch> {
    const { house } = this;
    const nothing = { rounds: null, sweep: null };
    const nextPollMs = house.nextPollMs();
    const [wantsRounds, wantsSweep] = [this.#wantsRounds(), this.#wantsSweep()];
    if (!wantsRounds && !wantsSweep) house.venueHealth.isUnneeded("markets");
    if ((!wantsRounds && !wantsSweep) || this.#venueRestsUntilMs === nextPollMs) return nothing;

    const batch = await house.venueHealth.attempt("markets", async () => ({
      sweep: wantsSweep ? await this.#sweepMarkets() : null,
      rounds: wantsRounds ? await this.#roundMarkets() : null,
    }));
    if (!batch) this.#venueRestsUntilMs = nextPollMs;
    return batch ?? nothing;
  }

  async #roundMarkets(): Promise<Market[] | null> {
    const { house } = this;
    let candidateCount = 0;
    const markets = await house.feed.confirmed(
      (listed) => roundCandidates(house, listed),
      (candidates) => {
        candidateCount = candidates.length;
        return planRounds(candidates, capStateOf(house)).map(({ market }) => market);
      },
    );
    const why = candidateCount > 0 ? "the category cap holds every eligible market" : "no market is eligible";
    this.#whyNoRound = markets.length > 0 ? null : why;
    return markets.length > 0 ? markets : null;
  }

  async #sweepMarkets(): Promise<Market[] | null> {
    const { house } = this;
    this.#whyNoSweep = null;
    if (house.store.sweeps.last()?.endedAtMs === null) return [];
    const markets = await confirmedSweepMarkets(house);
    if (markets.length > 0) return markets;
    this.#whyNoSweep = "no market is eligible";
    reportEmptySweep(house);
    return null;
  }

  #startSweep(markets: Market[]): void {
    const { house } = this;
    const last = house.store.sweeps.last();
    const date = last?.endedAtMs === null ? last.date : addSweep(house, markets, house.clock.nowMs());
    runSweep(house, date, this.selfCheck.failures());
    this.selfCheck.playStarted();
  }

  #wantsRounds(): boolean {
    return isDue(roundOutlook(this.house), this.house.clock.nowMs()) && !this.selfCheck.isFailing();
  }

  /** Each day's sweep gets one check at once. After that it waits for the retries. */
  #wantsSweep(): boolean {
    const outlook = this.#sweepOutlook();
    const nowMs = this.house.clock.nowMs();
    return isDue(outlook, nowMs) && (this.selfCheck.allowsSweep() || this.#sweepCheckedOn !== dateOf(nowMs));
  }

  #sweepOutlook(): Upcoming {
    return sweepOutlook(this.house, (date) => this.house.plays.has(date));
  }

  /** What holds a play that the schedule allows. */
  #held(outlook: Upcoming, isCheckFailing: boolean, why: string | null): Upcoming {
    const { house } = this;
    const nowMs = house.clock.nowMs();
    if (!isDue(outlook, nowMs)) return outlook;
    if (isCheckFailing) return { atMs: this.selfCheck.last?.retryAtMs ?? null, why: "the self-check is failing" };
    const reason = house.venueHealth.isFailing("markets") ? "the exchange is not available" : why;
    return reason ? { atMs: house.nextPollMs(), why: reason } : outlook;
  }
}
