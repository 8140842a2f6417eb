import { setMaxListeners } from "node:events";

/** Runs the work with a signal that aborts when the outer one does, or after the limit. */
export async function withTimeLimit<Result>(
  limitMs: number,
  signal: AbortSignal,
  work: (limited: AbortSignal, abort: () => void) => Promise<Result>,
): Promise<Result> {
  // `AbortSignal.any` on Node 20 leaks with a long-lived signal, and loses a timeout to garbage collection.
  const stop = new AbortController();
  const abort = (): void => stop.abort();
  const timer = setTimeout(abort, limitMs);
  // The checks of a whole roster share one signal, and Node warns at 11 listeners.
  setMaxListeners(0, signal);
  signal.addEventListener("abort", abort);
  if (signal.aborted) abort();
  try {
    return await work(stop.signal, abort);
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", abort);
  }
}

/** The promise's value, or null if it is still pending after the limit. It is for work that may ignore a kill. */
export function waitAtMost<Result>(limitMs: number, work: PromiseLike<Result>): Promise<Result | null> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, limitMs, null);
    work.then(resolve, reject).then(() => clearTimeout(timer));
  });
}
