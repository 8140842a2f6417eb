/** A round's id, or a sweep's date. */
export type PlayId = number | string;

export interface StartedPlay<Id extends PlayId = PlayId> {
  id: Id;
  /** Resolves with the engine fault that interrupted the play, or null if it ran to its end. It never rejects. */
  ended: Promise<{ error: unknown } | null>;
}

export interface PlayListener {
  onFault(error: unknown): void;
  /** `stillRunning` counts the other plays. */
  onEnded(stillRunning: number): void;
}

/** The rounds and sweeps that this process is running. A play that is running in the store but not here was interrupted. */
export class RunningPlays {
  readonly #running = new Map<PlayId, { halter: AbortController; ended: Promise<unknown> }>();

  constructor(private readonly listener: PlayListener) {}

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
          this.listener.onFault(error);
          return { error };
        },
      )
      .finally(() => {
        this.#running.delete(id);
        this.listener.onEnded(this.count);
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
