import { tailOf } from "../../../plain-reader.js";

/** Every answer has this key, so a message without it need not be kept. */
const answerKey = /"forecasts"/i;
/** No JSON value can span this, so the end of one message never completes an object that another began. */
const separator = "\n\n---\n\n";

/** What the agent itself has said. Its thinking, its subagents and its tools are never recorded here. */
export class OwnMessages {
  /** The ended messages that may hold an answer, each followed by the separator. */
  #candidates = "";
  #latest = "";
  #isOpen = false;
  /** All recent text without its white space, which CLIs change when they repeat a message. */
  #recent = "";

  /** Every message that may hold an answer, in order. If there is none, the last message. */
  get answer(): string {
    if (answerKey.test(this.#latest)) return this.#candidates + this.#latest;
    return this.#candidates.slice(0, -separator.length) || this.#latest;
  }

  /** Whether the next piece would continue a message. */
  get isOpen(): boolean {
    return this.#isOpen;
  }

  /** Adds a piece to the open message, or begins a message with it. */
  add(piece: string): void {
    if (!this.#isOpen) {
      if (answerKey.test(this.#latest)) this.#candidates = tailOf(this.#candidates + this.#latest + separator);
      this.#latest = "";
      this.#isOpen = true;
    }
    this.#latest = tailOf(this.#latest + piece);
    this.#recent = tailOf(this.#recent + withoutSpace(piece));
  }

  close(): void {
    this.#isOpen = false;
  }

  includes(text: string): boolean {
    return this.#recent.includes(withoutSpace(text));
  }
}

function withoutSpace(text: string): string {
  return text.replace(/\s+/g, "");
}
