import type { AgentEvent } from "../../../../contract/agent.js";

/** The limit on one message, which is more than any model writes. */
const maxMessageChars = 1_000_000;

/** Text that arrives in small pieces. It is shown in whole lines, so that no secret is split between two events. */
export class DeltaText {
  /** Everything since the last `close`. */
  message = "";
  #shownChars = 0;

  constructor(private readonly kind: "text" | "thought") {}

  add(piece: string): AgentEvent[] {
    if (this.message.length > maxMessageChars) return [];
    const linesEnd = this.message.length + piece.lastIndexOf("\n") + 1;
    this.message += piece;
    return piece.includes("\n") ? this.#showUpTo(linesEnd) : [];
  }

  /** Returns the events for any unfinished line, and starts a new message. */
  close(): AgentEvent[] {
    const events = this.#showUpTo(this.message.length);
    this.message = "";
    this.#shownChars = 0;
    return events;
  }

  #showUpTo(end: number): AgentEvent[] {
    const text = this.message.slice(this.#shownChars, end);
    this.#shownChars = end;
    return [{ kind: this.kind, text }];
  }
}
