import { messageOf, Refusal } from "../../contract/failure.js";
import type { Incident } from "../../contract/records.js";
import type { House } from "./house.js";
import { reportIncident } from "./incidents.js";

/**
 * A fault of the engine itself, most often a store that cannot be written. It cannot be an incident in that store
 * yet, so it is held here, alerted directly, and recorded once the store takes it.
 */
export class Trouble {
  #current: Incident | null = null;

  constructor(private readonly house: House) {}

  /** As an open incident with the id 0. */
  get current(): Incident | null {
    return this.#current;
  }

  note(error: unknown): void {
    const { house } = this;
    const evidence = messageOf(error);
    house.log.error(error instanceof Refusal ? {} : { err: error }, evidence);
    if (this.#current) return;
    this.#current = {
      id: 0,
      cause: "engine",
      title: "The engine could not do its work",
      what: "A fault of the engine or its store held up play. Nothing that had been recorded was lost.",
      fix: "The engine tries again every minute, and voids any round that the fault interrupted.",
      evidence,
      roundId: null,
      openedAtMs: house.clock.nowMs(),
      closedAtMs: null,
    };
    house.wake();
    house.setup.outbox
      .alert?.({ event: "opened", ...this.#current, id: null }, house.closed)
      .catch((alertError: unknown) => house.log.warn({ error: messageOf(alertError) }, "could not alert"));
  }

  /** Throws while the store still cannot be written. */
  record(): void {
    if (!this.#current) return;
    reportIncident(this.house, "engine", this.#current);
    this.#current = null;
  }
}
