import { type AgentEvent, lateCallsNote } from "../../../../contract/agent.js";

export const mostLateCalls = 1000;

/**
 * Ends a transcript with the searches, fetches and commands that only the CLI's session files have. The agent can write
 * those files, so the note says where the lines are from.
 */
export function lateCallEvents(calls: AgentEvent[]): AgentEvent[] {
  const reaching = calls.filter(({ text }) => /^(?:search|fetch|\$) /.test(text)).slice(0, mostLateCalls);
  return reaching.length > 0 ? [{ kind: "note", text: lateCallsNote }, ...reaching] : [];
}
