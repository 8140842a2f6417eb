import type { House } from "../core/context.js";

/** A round's id, or a sweep's date. */
export type PlayId = number | string;

/** The rounds and sweeps that this process is running. One that the store has as running and this lacks was interrupted. */
export class RunningPlays {
  readonly #running = new Map<PlayId, { halter: AbortController; done: Promise<void> }>();

  constructor(private readonly house: House) {}

  get count(): number {
    return this.#running.size;
  }

  /** `halted` aborts when the play is voided or the engine closes. */
  start(id: PlayId, play: (halted: AbortSignal) => Promise<void>): void {
    const { house } = this;
    const halter = new AbortController();
    const done = play(halter.signal)
      .catch((error: unknown) => house.faults.noteInPlay(error))
      .finally(() => {
        this.#running.delete(id);
        if (this.count === 0) house.clock.skipTo(house.clock.nowMs());
        house.wake();
      });
    this.#running.set(id, { halter, done });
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

  async ended(id: PlayId): Promise<void> {
    await this.#running.get(id)?.done;
  }

  async allEnded(): Promise<void> {
    for (const id of this.#running.keys()) await this.ended(id);
  }
}
