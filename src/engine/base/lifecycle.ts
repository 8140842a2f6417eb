import { setMaxListeners } from "node:events";

/** The signals that wake the engine's loops and end its work. */
export class Lifecycle {
  readonly #stopper = new AbortController();
  readonly #closer = new AbortController();
  #waker = new AbortController();
  /** Aborts when nothing new may start. */
  readonly stopping: AbortSignal = this.#stopper.signal;
  /** Aborts when even live runs must end. */
  readonly closed: AbortSignal = this.#closer.signal;
  /** The signal of the operating system that stopped the engine, if one did. */
  lastSignal: { signal: string; atMonotonicMs: number } | null = null;

  constructor(private readonly onWake: () => void) {
    setMaxListeners(0, this.stopping, this.closed);
  }

  /** Something has changed, so the scheduler, the outbox and the consoles read the store again. */
  wake(): void {
    // The default reason is an exception, whose stack is costly on so hot a path.
    this.#waker.abort("woken");
    this.#waker = new AbortController();
    this.onWake();
  }

  /** A signal that aborts at the next wake. */
  nextWake(): AbortSignal {
    return this.#waker.signal;
  }

  stop(): void {
    this.#stopper.abort();
    this.wake();
  }

  close(): void {
    this.stop();
    this.#closer.abort();
  }
}
