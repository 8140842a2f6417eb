import type { ByteCounts, ResourceSample } from "../../contract/resources.js";
import { CpuMeter } from "../cpu/cpu-meter.js";

/** Measures one sandbox from the opening of its gate. */
export class ResourceMeter {
  readonly #cpu: CpuMeter;
  #bytesAtStart: ByteCounts | null = null;
  #bytes: ByteCounts | null = null;

  /** `countBytes` is null on the host's network. */
  constructor(
    procDir: string,
    pastaPids: number[],
    private countBytes: (() => ByteCounts | null) | null,
  ) {
    this.#cpu = new CpuMeter(procDir, pastaPids);
  }

  start(): void {
    this.#cpu.start();
    this.#bytesAtStart = this.countBytes?.() ?? null;
  }

  sample(): ResourceSample {
    this.#updateBytes();
    return { cpu: this.#cpu.span(), bytes: this.#bytes };
  }

  /** A kill closes the run's connections, and those packets would make a stalled run look busy to its end. */
  stopCountingBytes(): void {
    this.#updateBytes();
    this.countBytes = null;
  }

  stop(): void {
    this.#cpu.stop();
    this.countBytes = null;
  }

  #updateBytes(): void {
    const [start, now] = [this.#bytesAtStart, this.countBytes?.()];
    if (!start || !now) return;
    this.#bytes = {
      sentBytes: now.sentBytes - start.sentBytes,
      receivedBytes: now.receivedBytes - start.receivedBytes,
      loopbackBytes: now.loopbackBytes - start.loopbackBytes,
    };
  }
}
