import type { BenchHandler, RunEnding } from "../../contract/agent.js";
import type { Contestant } from "../../contract/contestant.js";
import type { PlaySubject } from "../../contract/live.js";
import type { Run } from "../../contract/records.js";
import type { House } from "../core/context.js";
import { AgentRun, lostEnding } from "./agent-run.js";

/** A seat, with what its round or sweep does for it. */
export interface Player {
  seat: AgentRun;
  bench: BenchHandler | null;
  /** Records how its run ended. */
  finish(ending: RunEnding): Promise<void> | void;
}

/** What rounds and sweeps have in common: agents who start together, on one clock, with one deadline. */
export class Contest {
  readonly #seats: AgentRun[] = [];
  readonly #createdAtMonotonicMs: number;
  readonly #createdAtMs: number;
  #startedAtMonotonicMs: number | null = null;
  #fault: { error: unknown } | null = null;

  constructor(
    private readonly house: House,
    private readonly subject: PlaySubject,
    readonly allowanceMs: number,
    private readonly halted: AbortSignal,
  ) {
    this.#createdAtMonotonicMs = house.clock.monotonicMs();
    this.#createdAtMs = house.clock.nowMs();
    halted.addEventListener("abort", () => this.#stopAll());
  }

  /** It was ended from outside, so an agent that was still running is not to blame. */
  get isHalted(): boolean {
    return this.halted.aborted || this.#fault !== null;
  }

  readonly elapsedMs = (): number =>
    this.#startedAtMonotonicMs === null ? 0 : this.house.clock.monotonicMs() - this.#startedAtMonotonicMs;

  seat(run: Run, contestant: Contestant): AgentRun {
    const seat = new AgentRun(this.house, run, contestant, this);
    this.#seats.push(seat);
    return seat;
  }

  /** Ends every run, after which `play` rejects with the error. The play is then taken up as an interrupted one. */
  readonly fail = (error: unknown): void => {
    this.#fault ??= { error };
    this.#stopAll();
  };

  /** Resolves when every process tree is dead and every ending is recorded. */
  async play(players: Player[]): Promise<void> {
    const { house, subject, allowanceMs } = this;
    const leaveBoard = house.live.show(() => {
      return { subject, allowanceMs, elapsedMs: this.elapsedMs(), runs: this.#seats.map((seat) => seat.view) };
    });
    const launched = await Promise.all(players.map((player) => this.#launch(player).catch(this.fail)));

    this.#startedAtMonotonicMs = house.clock.monotonicMs();
    const cancelDeadline = house.clock.after(allowanceMs, () => this.#stopAll());
    await Promise.all(launched.map((release) => release?.().catch(this.fail)));
    cancelDeadline();
    for (const seat of this.#seats) seat.saveOutput();
    leaveBoard();
    if (this.#fault) throw this.#fault.error;
  }

  /** The scheduled time at which it ends, if it ends now. */
  endMs(): number {
    const { clock } = this.house;
    return clock.endOfPlayMs(this.#createdAtMs, clock.monotonicMs() - this.#createdAtMonotonicMs, this.allowanceMs);
  }

  /** Gives the way to release the run and see it out. One that cannot start is finished before any rival starts. */
  async #launch({ seat, bench, finish }: Player): Promise<(() => Promise<void>) | undefined> {
    const { subject } = this;
    const playName = subject.type === "round" ? subject.market.conditionId : subject.date;
    const gated = await seat.launch(this.allowanceMs, `${this.house.seed}:${playName}:${seat.run.agent}`, bench);
    if ("cause" in gated) {
      await finish(lostEnding(gated));
      return undefined;
    }
    return async () => {
      if (!this.isHalted) {
        gated.start();
        seat.show({ state: "running" });
      }
      const ending = await gated.ending;
      seat.show({ reportedModel: ending.reportedModel, modelSwitched: ending.modelSwitched });
      await finish(ending);
    };
  }

  #stopAll(): void {
    for (const seat of this.#seats) seat.stop();
  }
}
