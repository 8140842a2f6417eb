import { messageOf, Refusal } from "../../contract/failure.js";
import type { Incident } from "../../contract/records.js";
import { dayMs, hourMs, minuteMs } from "../../contract/units.js";
import { backOffMs } from "../core/back-off.js";
import type { House } from "../core/context.js";
import { closeIncident, openIncident } from "../core/incidents.js";

const subject = "engine";
const longestHoldMs = 6 * hourMs;

const wording = {
  cause: "engine",
  title: "The engine could not do its work",
  what: "A fault of the engine or its store held up play. Nothing that had been recorded was lost.",
  fix: "The engine tries again, and voids any round that the fault interrupted.",
} as const;

/** A fault of the engine itself, most often a store that cannot be written. */
export class EngineFaults {
  /** Of the fault under way. */
  evidence: string | null = null;
  /** The incident, with the id 0, for as long as the store cannot take it. */
  unrecorded: Incident | null = null;
  #playFaultsAtMs: number[] = [];
  #holdsPlayUntilMs = -Infinity;

  constructor(private readonly house: House) {}

  get holdsPlay(): boolean {
    return this.house.clock.monotonicMs() < this.#holdsPlayUntilMs;
  }

  note(error: unknown): void {
    const { house } = this;
    const evidence = messageOf(error);
    if (evidence !== this.evidence) house.log.error(error instanceof Refusal ? {} : { err: error }, evidence);
    this.evidence = evidence;
    try {
      openIncident(house, subject, { ...wording, evidence });
    } catch {
      if (!this.unrecorded) this.#holdAndAlert(evidence);
    }
  }

  /** A fault that comes back with every play would spend the agents' quota again each time. */
  noteInPlay(error: unknown): void {
    const nowMs = this.house.clock.monotonicMs();
    this.#playFaultsAtMs = [...this.#playFaultsAtMs.filter((atMs) => nowMs - atMs < dayMs), nowMs];
    this.#holdsPlayUntilMs = nowMs + backOffMs(this.#playFaultsAtMs.length, minuteMs, longestHoldMs);
    this.note(error);
  }

  /** Throws while the store still cannot be written. */
  record(): void {
    if (this.unrecorded) openIncident(this.house, subject, this.unrecorded);
    this.unrecorded = null;
  }

  /** For after a step that went well. */
  endIfOver(): void {
    if (this.holdsPlay || this.unrecorded) return;
    this.evidence = null;
    closeIncident(this.house, subject);
  }

  #holdAndAlert(evidence: string): void {
    const { house } = this;
    this.unrecorded = { id: 0, ...wording, evidence, roundId: null, openedAtMs: house.clock.nowMs(), closedAtMs: null };
    house.wake();
    house.setup.destinations
      .alert?.({ event: "opened", ...this.unrecorded, id: null }, house.closed)
      .catch((error: unknown) => house.log.warn({ error: messageOf(error) }, "could not alert"));
  }
}
