import { existsSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { messageOf } from "../../../contract/failure.js";
import { dateOf } from "../../../contract/units.js";
import { snapshotInputsOf } from "../../publish/jobs/read-snapshot.js";
import type { SizeReading } from "../../store/sizes.js";
import type { ServiceContext } from "../service-context.js";
import { recentDays } from "./room.js";

/** Takes the readings from which growth is worked out: at the start, on each day, and after each publication. */
export class SizeMeter {
  #lastOccasion: string | null = null;

  constructor(private readonly context: ServiceContext) {}

  async measureIfDue(): Promise<void> {
    const { context } = this;
    const { store, clock, setup, rehearsal, lifecycle, log } = context;
    const { dir, site: address } = setup.config.publish;
    const date = dateOf(clock.nowMs());
    // A rehearsal publishes several times a second, so it measures only daily and at its end.
    const isRacing = rehearsal && !lifecycle.stopping.aborted && !context.processState().finished;
    const occasion = [date, dir, isRacing || store.facts.get("publishedAtMs")].join();
    if (occasion === this.#lastOccasion || lifecycle.closed.aborted) return;
    this.#lastOccasion = occasion;
    try {
      const runs = store.sizes.runs();
      const storeBytes = store.sizes.bytes();
      const site =
        dir && existsSync(dir)
          ? await context.runJob({
              name: "measureSite",
              input: { dir, site: address },
              snapshotInputs: snapshotInputsOf(context),
            })
          : null;
      this.#keep({ date, runs, storeBytes, site });
    } catch (error) {
      log.warn({ error: messageOf(error) }, "the sizes could not be measured");
    }
  }

  /** A reading replaces one of the same day. A day without play is dropped, so that a pause forgets nothing. */
  #keep(reading: SizeReading): void {
    const { store, commit } = this.context;
    const before = store.facts.get("sizes") ?? [];
    const earlier = before.filter(({ date, runs }, index) => date !== reading.date && runs !== before[index - 1]?.runs);
    const readings = [...earlier.slice(-recentDays), reading];
    if (!isDeepStrictEqual(readings, before)) commit(() => store.facts.set("sizes", readings));
  }
}
