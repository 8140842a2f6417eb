import { secondMs } from "../../contract/units.js";

const minGapMs = 80;
/** The budget for streaming output: bytes to the terminal, and a share of one core. */
const bytesPerSecond = 13_500;
const coreShare = 0.08;
/** No wait follows the first two frames. They are slow only because the code is cold, and the view comes next. */
const openingFrames = 2;

/** Decides when to draw. The more a frame cost, the longer the wait for the next. A key press is drawn at once. */
export class Pacer {
  private timer: NodeJS.Timeout | undefined;
  private drawnAtMs = 0;
  private gapMs = 0;
  private frames = 0;
  private wanted = false;
  private stopped = false;

  /** `draw` returns how long until the clock on screen changes. */
  constructor(private readonly draw: () => number) {}

  now(): void {
    if (this.stopped) return;
    this.wanted = false;
    this.frames += 1;
    this.drawnAtMs = performance.now();
    const untilTickMs = this.draw();
    this.gapMs = Math.max(minGapMs, (performance.now() - this.drawnAtMs) / coreShare);
    if (!this.wanted) this.wakeIn(untilTickMs);
  }

  soon(): void {
    if (this.wanted) return;
    this.wanted = true;
    const gapMs = this.frames <= openingFrames ? 0 : Math.min(this.gapMs, secondMs / 2);
    this.wakeIn(this.drawnAtMs + gapMs - performance.now());
  }

  sent(bytes: number): void {
    this.gapMs = Math.max(this.gapMs, (bytes / bytesPerSecond) * secondMs);
  }

  stop(): void {
    this.stopped = true;
    clearTimeout(this.timer);
  }

  private wakeIn(delayMs: number): void {
    clearTimeout(this.timer);
    if (!this.stopped) this.timer = setTimeout(() => this.now(), Math.max(0, delayMs));
  }
}
