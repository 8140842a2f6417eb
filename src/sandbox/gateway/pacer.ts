import type { Socket } from "node:net";
import { Duplex } from "node:stream";
import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import { secondMs } from "../../contract/units.js";
import { bounds } from "../bounds.js";

/** Even a tiny read has its cost, so it counts as this many bytes. */
const leastBytesPerRead = 4096;

/**
 * Reads all of one run's connections a piece at a time, and no faster than the bound. Decrypting and parsing happen on
 * the engine's event loop, so a flood has to wait in its own socket while deadlines and rivals are served.
 */
export class Pacer {
  #lastTurn: Promise<unknown> = Promise.resolve();
  #spentUntilMs = 0;

  paced(socket: Socket): Duplex {
    const paced = new Duplex({
      read: () => socket.resume(),
      write: (chunk, _, done) => socket.write(chunk, done),
      final: (done) => socket.end(done),
      destroy(error, done): void {
        socket.destroy();
        done(error);
      },
    });
    socket.on("data", (chunk: Buffer) => {
      socket.pause();
      this.#inTurn(chunk.length, () => paced.push(chunk));
    });
    // A caller that hangs up after its request must not get its last piece ahead of the others.
    socket.once("close", () => this.#inTurn(0, () => paced.destroy()));
    socket.on("error", () => {});
    return paced;
  }

  #inTurn(bytes: number, work: () => void): void {
    this.#lastTurn = this.#lastTurn.then(async () => {
      const nowMs = performance.now();
      const costMs = (Math.max(bytes, leastBytesPerRead) / bounds.gatewayBytesPerSecond) * secondMs;
      // Up to a second's unused allowance is kept, so an ordinary request never waits.
      this.#spentUntilMs = Math.max(this.#spentUntilMs, nowMs - secondMs) + costMs;
      await (this.#spentUntilMs > nowMs ? sleep(this.#spentUntilMs - nowMs) : setImmediate());
      work();
    });
  }
}
