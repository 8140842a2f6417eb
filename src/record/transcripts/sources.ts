import type { AgentEvent } from "../../contract/agent.js";
import type { SourceUse } from "../../contract/sources.js";

export function sourcesOf(_events: AgentEvent[]): SourceUse[] {
  return [];
}

/** `watched` has addresses as the operator wrote them. */
export function isWatched(_use: Pick<SourceUse, "text" | "host">, _watched: string[]): boolean {
  return false;
}
