import { type Clock, sleep } from "../../base/clock.js";

/** What the venue says, or null if it fails or takes too long. It is for what a seal or the operator is waiting for. */
export async function answerWithin<Answer>(
  clock: Clock,
  limitMs: number,
  ask: (signal: AbortSignal) => Promise<Answer>,
): Promise<Answer | null> {
  const patience = new AbortController();
  const answer = await Promise.race([
    ask(patience.signal).catch(() => null),
    sleep(clock, limitMs, patience.signal).then(() => null),
  ]);
  patience.abort();
  return answer;
}
