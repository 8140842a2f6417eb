import type { Readable } from "node:stream";
import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import { secondMs } from "../../contract/units.js";
import { bounds, type OnBreach } from "../bounds.js";

const newline = 0x0a;
/** The rate limits are applied in time slices this short, so that no turn of the event loop is long. */
const sliceMs = 20;
const slicesPerSecond = secondMs / sliceMs;
const linesPerSlice = bounds.linesPerSecond / slicesPerSecond;
const bytesPerSlice = bounds.bytesPerSecond / slicesPerSecond;
/** Throttling is noted in the transcript only after this many waits. A normal burst of output is over sooner. */
const waitsBeforeNote = 2 * slicesPerSecond;
/** Tool calls are searched for addresses, which is slow work, so each stretch of this length counts as one more line. */
const toolCharsPerLine = 100;
const maxPieces = 1000;
/** After a program is stopped, its pipe is read for only this many slices, and the rest is dropped. */
const slicesAfterStop = 4;
/** The longest wait for a pipe to end. It stays open if the agent passed it to a process outside its sandbox. */
const drainMs = 5 * secondMs;

/** Reads one stream as whole lines. It reads no faster than the bounds, so a flood waits in its own pipe. */
export class LineReader {
  /** Settles once the last line is delivered. */
  private readonly done: Promise<void>;
  private pieces: Buffer[] = [];
  private lineBytes = 0;
  private streamBytes = 0;
  private slice = { endsAtMs: 0, lines: 0, bytes: 0 };
  private waits = 0;
  /** How many more slices may be read. Null while the program is running. */
  private slicesLeft: number | null = null;

  constructor(
    private readonly stream: Readable,
    /** Says how many characters of tool calls the line had. */
    private readonly onLine: (line: string) => number,
    private readonly onBreach: OnBreach,
  ) {
    this.done = this.read()
      .catch(ignorePrematureClose)
      .then(() => (this.lineBytes > 0 ? this.endLine() : undefined));
    // An error is reported by `drain`.
    this.done.catch(() => {});
  }

  /** Delivers the lines that are still in the pipe after the program has ended. */
  async drain(stopped: boolean): Promise<void> {
    this.slicesLeft = stopped ? slicesAfterStop : Number.POSITIVE_INFINITY;
    const giveUp = setTimeout(() => this.stream.destroy(), drainMs);
    await this.done.finally(() => clearTimeout(giveUp));
  }

  private async read(): Promise<void> {
    for await (const chunk of this.stream as AsyncIterable<Buffer>) {
      this.streamBytes += chunk.length;
      if (this.streamBytes > bounds.streamBytes) this.onBreach("outputSize");
      for (let start = 0; start < chunk.length; ) {
        if (this.slice.lines >= linesPerSlice || this.slice.bytes >= bytesPerSlice) {
          if (this.slicesLeft === 0) return;
          await this.nextSlice();
        }
        const end = chunk.indexOf(newline, start);
        this.extendLine(chunk.subarray(start, end < 0 ? chunk.length : end));
        if (end < 0) break;
        this.endLine();
        start = end + 1;
      }
    }
  }

  private async nextSlice(): Promise<void> {
    if (this.slicesLeft !== null) this.slicesLeft--;
    const waitMs = this.slicesLeft === null ? this.slice.endsAtMs - performance.now() : 0;
    if (waitMs > 0 && ++this.waits === waitsBeforeNote) this.onBreach("outputRate");
    await (waitMs > 0 ? sleep(waitMs) : setImmediate());
    this.slice = { endsAtMs: performance.now() + sliceMs, lines: 0, bytes: 0 };
  }

  private extendLine(piece: Buffer): void {
    // A partial line counts as a line, so that output written a byte at a time is throttled too.
    this.slice.lines++;
    this.slice.bytes += piece.length;
    this.lineBytes += piece.length;
    if (this.pieces.length === maxPieces) this.pieces = [Buffer.concat(this.pieces)];
    if (this.lineBytes <= bounds.lineBytes) this.pieces.push(piece);
    else this.onBreach("lineLength");
  }

  private endLine(): void {
    const { pieces, lineBytes } = this;
    this.pieces = [];
    this.lineBytes = 0;
    if (lineBytes > bounds.lineBytes) return;
    const line = Buffer.concat(pieces).toString();
    const toolChars = this.onLine(line.endsWith("\r") ? line.slice(0, -1) : line);
    this.slice.lines += Math.floor(toolChars / toolCharsPerLine);
  }
}

function ignorePrematureClose(error: NodeJS.ErrnoException): void {
  if (error.code !== "ERR_STREAM_PREMATURE_CLOSE") throw error;
}
