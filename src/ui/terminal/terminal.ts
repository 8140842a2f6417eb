import { setTimeout as sleep } from "node:timers/promises";
import { ReadStream } from "node:tty";
import type { Size } from "../layout/line.js";
import { type Input, InputReader } from "./input.js";
import { Screen } from "./screen.js";

/** Alternate screen, no cursor, no wrapping at the margin, and bracketed paste. */
const enterModes = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h";
const leaveModes = "\x1b[?2026l\x1b[m\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l";
const endingSignals = ["SIGHUP", "SIGINT", "SIGQUIT", "SIGTERM"] as const;
const restoreWithinMs = 1000;

interface TerminalEvents {
  onInput: (inputs: Input[]) => void;
  onResize: () => void;
  onSent: (bytes: number) => void;
  /** A hang-up, or a signal to end. */
  onEnd: () => void;
}

/** Takes over the process's terminal. Writes never block, and frames are skipped if the terminal is slow. */
export class Terminal {
  // process.stdout blocks when a terminal stops reading. This socket on the same descriptor does not.
  private readonly output = new ReadStream(process.stdout.fd);
  private readonly screen = new Screen(!process.env.NO_COLOR);
  private readonly unsubscribes: (() => void)[] = [];
  private waitingFrame: string | null = null;
  private waitingSequences = enterModes;
  private busy = false;
  private closed = false;

  constructor(private readonly events: TerminalEvents) {
    const reader = new InputReader(events.onInput);
    // These listeners are never removed, because a terminal that hung up goes on failing after it is closed.
    for (const stream of [process.stdin, process.stdout, this.output]) stream.on("error", events.onEnd);
    for (const signal of endingSignals) this.listen(process, signal, events.onEnd);
    this.listen(process, "exit", () => void this.close());
    this.listen(process.stdin, "end", events.onEnd);
    this.listen(process.stdin, "data", (chunk) => reader.read(chunk));
    this.listen(process, "SIGWINCH", () => {
      this.forgetScreen();
      events.onResize();
    });
    process.stdin.setRawMode(true).setEncoding("utf8").resume();
  }

  get size(): Size {
    return { width: process.stdout.columns || 80, height: process.stdout.rows || 24 };
  }

  show(frame: string): void {
    this.waitingFrame = frame;
    this.flushSoon();
  }

  forgetScreen(): void {
    this.screen.forget();
  }

  ring(): void {
    this.send("\x07");
  }

  /** Copies by OSC 52, which reaches the operator's own clipboard through SSH. */
  copy(text: string): void {
    this.send(`\x1b]52;c;${Buffer.from(text).toString("base64")}\x07`);
  }

  /** Everything before the first `await` also runs when the process is crashing. */
  async close(): Promise<void> {
    if (this.closed) return;
    this.closed = true;
    for (const unsubscribe of this.unsubscribes) unsubscribe();
    const restored = new Promise((resolve) => this.output.write(leaveModes, resolve));
    process.stdin.setRawMode(false).pause();
    await Promise.race([restored, sleep(restoreWithinMs, null, { ref: false })]);
    this.output.destroy();
  }

  private listen(emitter: NodeJS.EventEmitter, event: string, listener: (chunk: string) => void): void {
    emitter.on(event, listener);
    this.unsubscribes.push(() => emitter.off(event, listener));
  }

  private send(sequence: string): void {
    this.waitingSequences += sequence;
    this.flushSoon();
  }

  private flushSoon(): void {
    if (this.busy) return;
    this.busy = true;
    queueMicrotask(() => this.flush());
  }

  private flush(): void {
    const bytes = this.waitingSequences + (this.waitingFrame === null ? "" : this.screen.update(this.waitingFrame));
    this.waitingSequences = "";
    this.waitingFrame = null;
    this.busy = bytes !== "" && !this.closed;
    if (!this.busy) return;
    this.events.onSent(Buffer.byteLength(bytes));
    this.output.write(bytes, () => this.flush());
  }
}
