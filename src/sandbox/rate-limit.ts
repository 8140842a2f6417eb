import { secondMs } from "../contract/units.js";

/** Returns a function that counts one more event, and says whether this second's are still within the limit. */
export function rateLimit(perSecond: number): () => boolean {
  let window = { endsAtMs: 0, events: 0 };
  return () => {
    const nowMs = performance.now();
    if (nowMs >= window.endsAtMs) window = { endsAtMs: nowMs + secondMs, events: 0 };
    return ++window.events <= perSecond;
  };
}
