import { InfrastructureError } from "../../contract/failure.js";
import type { House } from "../core/context.js";
import { closeIncident, openIncident } from "../core/incidents.js";

/** One of them can fail while another works, and it is still one outage. */
type VenueUse = "check" | "markets" | "settlement";

const subject = "venue";

export class VenueHealth {
  readonly #failing = new Set<VenueUse>();

  constructor(private readonly house: House) {}

  isFailing(use: VenueUse): boolean {
    return this.#failing.has(use);
  }

  /** Runs work that needs the venue, and gives null if the venue failed it. */
  async attempt<T>(use: VenueUse, work: () => Promise<T>): Promise<T | null> {
    try {
      const result = await work();
      this.works(use);
      return result;
    } catch (error) {
      if (this.house.stopping.aborted) return null;
      if (!(error instanceof InfrastructureError)) throw error;
      this.fails(use, error.message);
      return null;
    }
  }

  fails(use: VenueUse, evidence: string): void {
    this.#failing.add(use);
    openIncident(this.house, subject, {
      cause: "venue",
      title: "The exchange is not available",
      what: "The exchange did not answer as it should, so new rounds and results waited.",
      fix: "Play goes on by itself when the exchange is back.",
      evidence,
    });
  }

  works(use: VenueUse): void {
    this.#failing.delete(use);
    if (this.#failing.size === 0) closeIncident(this.house, subject);
  }

  /** A use that is not being tried cannot keep the incident open. */
  isUnneeded(use: VenueUse): void {
    if (this.#failing.has(use)) this.works(use);
  }
}
