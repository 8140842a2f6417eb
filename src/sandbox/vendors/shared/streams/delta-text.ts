import type { AgentEvent } from "../../../../contract/agent.js";
import { bounds } from "../../../bounds.js";

/** Text that arrives in small pieces. It is shown in whole lines, so that no secret is split between two events. */
export class DeltaText {
  #openLine = "";

  constructor(private readonly kind: "text" | "thought" | "tool-result") {}

  add(piece: string): AgentEvent[] {
    const linesEnd = piece.lastIndexOf("\n") + 1;
    if (linesEnd === 0) {
      if (this.#openLine.length <= bounds.answerChars) this.#openLine += piece;
      return [];
    }
    const text = this.#openLine + piece.slice(0, linesEnd);
    this.#openLine = piece.slice(linesEnd);
    return [{ kind: this.kind, text }];
  }

  /** Returns the event for any unfinished line. */
  close(): AgentEvent[] {
    const text = this.#openLine;
    this.#openLine = "";
    return [{ kind: this.kind, text }];
  }
}
