import type { ResourceSample } from "../../contract/resources.js";
import type { CpuMeter } from "../cpu/cpu-meter.js";
import { isOnlyKeepAlives, type TrafficCounts } from "../network/traffic.js";

/** Measures one sandbox from the opening of its gate. */
export class ResourceMeter {
  #atStart: TrafficCounts | null = null;
  #atLastSample: TrafficCounts | null = null;
  #latest: TrafficCounts | null = null;

  /** `countBytes` is null on the host's network. */
  constructor(
    private readonly cpu: CpuMeter,
    private countBytes: (() => TrafficCounts | null) | null,
  ) {}

  start(): void {
    this.cpu.start();
    this.#atStart = this.countBytes?.() ?? null;
  }

  sample(): ResourceSample {
    this.#updateCounts();
    const [cpu, start, now] = [this.cpu.span(), this.#atStart, this.#latest];
    if (!start || !now) return { cpu, bytes: null };
    const before = this.#atLastSample ?? start;
    this.#atLastSample = now;
    const bytes = {
      sentBytes: now.sentBytes - start.sentBytes,
      receivedBytes: now.receivedBytes - start.receivedBytes,
      loopbackBytes: now.loopbackBytes - start.loopbackBytes,
    };
    return { cpu, bytes, isOnlyKeepAlives: isOnlyKeepAlives(before, now) };
  }

  /** A kill closes the run's connections, and those packets would make a stalled run look busy to its end. */
  stopCountingBytes(): void {
    this.#updateCounts();
    this.countBytes = null;
  }

  stop(): void {
    this.cpu.stop();
    this.countBytes = null;
  }

  #updateCounts(): void {
    this.#latest = this.countBytes?.() ?? this.#latest;
  }
}
