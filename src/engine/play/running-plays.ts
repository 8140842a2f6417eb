import type { Clock } from "../base/clock.js";
import type { Lifecycle } from "../base/lifecycle.js";
import type { EngineFaults } from "./health/engine-faults.js";

/** A round's id, or a sweep's date. */
export type PlayId = number | string;

export interface StartedPlay<Id extends PlayId = PlayId> {
  id: Id;
  /** Resolves with the engine fault that interrupted the play, or null if it ran to its end. It never rejects. */
  ended: Promise<{ error: unknown } | null>;
}

/** The rounds and sweeps that this process is running. A play that is running in the store but not here was interrupted. */
export class RunningPlays {
  readonly #running = new Map<PlayId, { halter: AbortController; ended: Promise<unknown> }>();

  constructor(
    private readonly clock: Clock,
    private readonly lifecycle: Lifecycle,
    private readonly faults: EngineFaults,
  ) {}

  get count(): number {
    return this.#running.size;
  }

  /** `halted` aborts when the play is voided or the engine closes. */
  start<Id extends PlayId>(id: Id, play: (halted: AbortSignal) => Promise<void>): StartedPlay<Id> {
    const halter = new AbortController();
    const ended = play(halter.signal)
      .then(
        () => null,
        (error: unknown) => {
          this.faults.noteInPlay(error);
          return { error };
        },
      )
      .finally(() => {
        this.#running.delete(id);
        if (this.count === 0) this.clock.skipTo(this.clock.nowMs());
        this.lifecycle.wake();
      });
    this.#running.set(id, { halter, ended });
    return { id, ended };
  }

  has(id: PlayId): boolean {
    return this.#running.has(id);
  }

  halt(id: PlayId): void {
    this.#running.get(id)?.halter.abort();
  }

  haltAll(): void {
    for (const id of this.#running.keys()) this.halt(id);
  }

  async allEnded(): Promise<void> {
    for (const { ended } of this.#running.values()) await ended;
  }
}
