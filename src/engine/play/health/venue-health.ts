import { InfrastructureError } from "../../../contract/failure.js";
import type { VenueUse } from "../../store/facts.js";
import { closeIncident, openIncident } from "../../store/report-incidents.js";
import { nextPollMs, type ServiceContext } from "../service-context.js";

const subject = "venue";

/** Keeps one incident open for as long as any use of the venue fails. */
export class VenueHealth {
  /** For each use, the poll before which it was last tried. */
  readonly #triedBeforeMs = new Map<VenueUse, number>();

  constructor(private readonly context: ServiceContext) {}

  /** The use has failed, and has not been tried since the last poll. */
  awaitsRetry(use: VenueUse): boolean {
    return this.#failing().includes(use) && this.#triedBeforeMs.get(use) !== nextPollMs(this.context);
  }

  /** Runs work that needs the venue, and gives null if the venue failed it. */
  async attempt<T>(use: VenueUse, work: () => Promise<T>): Promise<T | null> {
    try {
      const result = await work();
      this.recordSuccess(use);
      return result;
    } catch (error) {
      if (this.context.lifecycle.stopping.aborted) return null;
      if (!(error instanceof InfrastructureError)) throw error;
      this.recordFailure(use, error.message);
      return null;
    }
  }

  recordFailure(use: VenueUse, evidence: string): void {
    const { context } = this;
    this.#triedBeforeMs.set(use, nextPollMs(context));
    const failing = this.#failing();
    if (!failing.includes(use)) context.store.facts.set("venueFaults", [...failing, use]);
    openIncident(context, subject, { code: "exchange_unavailable", params: {}, evidence });
  }

  recordSuccess(use: VenueUse): void {
    const { context } = this;
    const failing = this.#failing();
    if (!failing.includes(use)) return;
    context.commit(() => {
      const others = failing.filter((each) => each !== use);
      context.store.facts.set("venueFaults", others);
      if (others.length === 0) closeIncident(context, subject);
    });
  }

  #failing(): VenueUse[] {
    return this.context.store.facts.get("venueFaults") ?? [];
  }
}
