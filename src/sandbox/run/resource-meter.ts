import type { ByteCounts, ResourceSample } from "../../contract/resources.js";
import { CpuMeter } from "../cpu/cpu-meter.js";
import { byteCountsOf } from "../network/traffic.js";

/** Measures one sandbox from the opening of its gate. */
export class ResourceMeter {
  readonly #cpu: CpuMeter;
  #bytesAtStart: ByteCounts | null = null;
  #bytes: ByteCounts | null = null;

  /** `readDevices` gives its /proc/net/dev, and is null on the host's network. */
  constructor(
    procDir: string,
    pastaPids: number[],
    private readonly readDevices: (() => string) | null,
  ) {
    this.#cpu = new CpuMeter(procDir, pastaPids);
  }

  start(): void {
    this.#cpu.start();
    this.#bytesAtStart = this.#countBytes();
  }

  sample(): ResourceSample {
    const [start, now] = [this.#bytesAtStart, this.#countBytes()];
    if (start && now) {
      this.#bytes = {
        sentBytes: now.sentBytes - start.sentBytes,
        receivedBytes: now.receivedBytes - start.receivedBytes,
        loopbackBytes: now.loopbackBytes - start.loopbackBytes,
      };
    }
    return { cpu: this.#cpu.span(), bytes: this.#bytes };
  }

  stop(): void {
    this.#cpu.stop();
  }

  #countBytes(): ByteCounts | null {
    return this.readDevices && byteCountsOf(this.readDevices());
  }
}
