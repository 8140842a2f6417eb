import { setTimeout as sleep } from "node:timers/promises";
import { ReadStream } from "node:tty";
import type { Size } from "../layout/line.js";
import { type Input, InputReader } from "./input.js";
import { Screen } from "./screen.js";

/** What another program may have left on: the keypad's application mode, and reports of the mouse. */
const strayModesOff = "\x1b>\x1b[?1000l\x1b[?1002l\x1b[?1003l";
/**
 * Kitty's key encoding has a stack of flags for each screen, so these act on the alternate one. xterm's `modifyOtherKeys`
 * has none to restore it from, so it is left as it is, and its keys are read.
 */
const pushPlainKeys = "\x1b[>0u";
const popPlainKeys = "\x1b[<u";
/** Alternate screen, plain keys, no cursor, no wrapping at the margin, and bracketed paste. */
const enterModes = `${strayModesOff}\x1b[?1049h${pushPlainKeys}\x1b[?25l\x1b[?7l\x1b[?2004h`;
const leaveModes = `\x1b[?2026l\x1b[m\x1b[?2004l\x1b[?7h\x1b[?25h${popPlainKeys}\x1b[?1049l`;
const endingSignals = ["SIGHUP", "SIGINT", "SIGQUIT", "SIGTERM"] as const;
const restoreWithinMs = 1000;
/** To `kill`, this is every process of the caller's group. */
const wholeJob = 0;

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
  private suspended = false;
  private isInModes = true;
  private readonly onStopSignal = (): void => void this.suspend(process.pid);

  constructor(private readonly events: TerminalEvents) {
    const reader = new InputReader((inputs) => this.closed || events.onInput(inputs));
    // These listeners are never removed, because a terminal that hung up goes on failing after it is closed.
    for (const stream of [process.stdin, process.stdout, this.output]) stream.on("error", events.onEnd);
    for (const signal of endingSignals) this.listen(process, signal, events.onEnd);
    this.listen(process, "SIGTSTP", this.onStopSignal);
    this.listen(process, "SIGCONT", () => this.takeAgain());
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
    await this.giveBack();
    this.output.destroy();
  }

  /** Hands the terminal to the shell until `fg`. By default it stops the whole job, as the terminal's own Ctrl-Z does. */
  async suspend(pid: number = wholeJob): Promise<void> {
    if (this.suspended || this.closed) return;
    this.suspended = true;
    await this.giveBack();
    if (this.closed) return;
    // Unlike SIGSTOP, this is ignored where no shell could resume the job, as under `ssh -t`.
    process.off("SIGTSTP", this.onStopSignal).kill(pid, "SIGTSTP");
    process.on("SIGTSTP", this.onStopSignal);
    this.suspended = false;
    this.takeAgain();
  }

  private async giveBack(): Promise<void> {
    const restored = new Promise((resolve) => this.output.write(this.isInModes ? leaveModes : "", resolve));
    this.isInModes = false;
    process.stdin.setRawMode(false).pause();
    await Promise.race([restored, sleep(restoreWithinMs, null, { ref: false })]);
  }

  private takeAgain(): void {
    if (this.suspended) return;
    // Node sets a mode only if it differs from the last that it set, and the shell has set its own since.
    process.stdin.setRawMode(false).setRawMode(true).resume();
    this.forgetScreen();
    // A job that SIGSTOP stopped never left its modes, and must not push its flags twice.
    this.send(this.isInModes ? popPlainKeys + enterModes : enterModes);
    this.isInModes = true;
    // A stopped job is not told of a resize. This makes Node read the size again, and the console draw.
    process.kill(process.pid, "SIGWINCH");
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
    this.busy = bytes !== "" && !this.closed && !this.suspended;
    if (!this.busy) return;
    this.events.onSent(Buffer.byteLength(bytes));
    this.output.write(bytes, () => this.flush());
  }
}
