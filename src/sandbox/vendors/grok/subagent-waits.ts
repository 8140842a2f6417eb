/**
 * Grok prints a subagent's words just as it prints the agent's own. The agent cannot speak during its own tool call, so
 * words that come while it waits for a subagent are the subagent's.
 */
export class SubagentWaits {
  readonly #openCalls = new Set<string | null>();
  readonly #subagentIds = new Set<unknown>();

  get isWaiting(): boolean {
    return this.#openCalls.size > 0;
  }

  includes(callId: string | null): boolean {
    return this.#openCalls.has(callId);
  }

  callStarted(callId: string | null, toolName: string, input: Record<string, unknown>): void {
    const namesSubagent = Object.values(input)
      .flat()
      .some((value) => this.#subagentIds.has(value));
    if (toolName === "spawn_subagent" || namesSubagent) this.#openCalls.add(callId);
  }

  callEnded(callId: string | null, output: string): void {
    if (!this.#openCalls.delete(callId)) return;
    const startedId = /^subagent_id: (\S+)/m.exec(output)?.[1];
    if (startedId) this.#subagentIds.add(startedId);
  }
}
