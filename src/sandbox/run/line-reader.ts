import type { Readable } from "node:stream";
import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import { secondMs } from "../../contract/units.js";
import { bounds, type OnBreach } from "../bounds.js";

const newline = 0x0a;
/** The rates are shared out over slices this short, so that no turn of the event loop is long. */
const sliceMs = 20;
const slicesPerSecond = secondMs / sliceMs;
const linesPerSlice = bounds.linesPerSecond / slicesPerSecond;
const bytesPerSlice = bounds.bytesPerSecond / slicesPerSecond;
/** What a stopped flood left in its pipe is not worth a wait. */
const slicesAfterStop = 10;
/** A pipe stays open if the agent handed it to a process outside its sandbox. */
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
  /** Null while the program lives. */
  private slicesLeft: number | null = null;

  constructor(
    private readonly stream: Readable,
    private readonly onLine: (line: string) => void,
    private readonly onBreach: OnBreach,
  ) {
    // A stream that is destroyed ends with an error, and what came before it stands.
    this.done = this.read()
      .catch(() => {})
      .then(() => (this.lineBytes > 0 ? this.endLine() : undefined));
  }

  /** Delivers what a dead program left behind. */
  async drain(stopped: boolean): Promise<void> {
    this.slicesLeft = stopped ? slicesAfterStop : Number.POSITIVE_INFINITY;
    const giveUp = setTimeout(() => this.stream.destroy(), drainMs);
    await this.done;
    clearTimeout(giveUp);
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
    const waitMs = this.slice.endsAtMs - performance.now();
    if (this.slicesLeft !== null) {
      this.slicesLeft--;
      await setImmediate();
    } else if (waitMs > 0) {
      // An honest burst is over sooner.
      if (++this.waits === 2 * slicesPerSecond) this.onBreach("outputRate");
      await sleep(waitMs);
    }
    this.slice = { endsAtMs: performance.now() + sliceMs, lines: 0, bytes: 0 };
  }

  private extendLine(piece: Buffer): void {
    this.slice.bytes += piece.length;
    this.lineBytes += piece.length;
    if (this.lineBytes <= bounds.lineBytes) this.pieces.push(piece);
    else this.onBreach("lineLength");
  }

  private endLine(): void {
    const { pieces, lineBytes } = this;
    this.pieces = [];
    this.lineBytes = 0;
    this.slice.lines++;
    if (lineBytes > bounds.lineBytes) return;
    const line = Buffer.concat(pieces).toString();
    this.onLine(line.endsWith("\r") ? line.slice(0, -1) : line);
  }
}
