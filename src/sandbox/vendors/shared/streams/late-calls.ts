import { type AgentEvent, lateCallsNote } from "../../../../contract/agent.js";

export const mostLateCalls = 1000;

/**
 * Ends a transcript with the searches, fetches and commands that only the CLI's session files have. The agent can write
 * those files, so the note says where the lines are from. `steps` is read only as far as the limit, and one at a time,
 * so that the work can be spread over turns of the event loop.
 */
export function* lateCallSteps(steps: Iterable<AgentEvent[]>): Generator<AgentEvent[]> {
  let count = 0;
  for (const events of steps) {
    const reaching = events.filter(({ text }) => /^(?:search|fetch|\$) /.test(text)).slice(0, mostLateCalls - count);
    if (count === 0 && reaching.length > 0) yield [{ kind: "note", text: lateCallsNote }];
    yield reaching.map((event) => ({ ...event, isLate: true }));
    count += reaching.length;
    if (count === mostLateCalls) return;
  }
}
