/** Gives the work a signal that follows the outer one, and also aborts after the limit. */
export async function withTimeLimit<Result>(
  limitMs: number,
  signal: AbortSignal,
  work: (limited: AbortSignal, abort: () => void) => Promise<Result>,
): Promise<Result> {
  // `AbortSignal.any` on Node 20 leaks with a long-lived signal, and loses a timeout to garbage collection.
  const stop = new AbortController();
  const abort = (): void => stop.abort();
  const timer = setTimeout(abort, limitMs);
  signal.addEventListener("abort", abort);
  if (signal.aborted) abort();
  try {
    return await work(stop.signal, abort);
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", abort);
  }
}
