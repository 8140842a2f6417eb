import { messageOf, Refusal } from "../../../contract/failure.js";
import type { Incident } from "../../../contract/records.js";
import { dayMs, hourMs, minuteMs } from "../../../contract/units.js";
import { wordedIncident } from "../../../record/codes/incident-codes.js";
import { backOffMs } from "../../base/back-off.js";
import type { Lifecycle } from "../../base/lifecycle.js";
import type { EngineContext } from "../../store/commit.js";
import { closeIncident, openIncident } from "../../store/report-incidents.js";
import { incidentAlert } from "../outbox/alerts.js";
import type { Destinations } from "../outbox/destinations.js";

const subject = "engine";
/** How soon the scheduler tries again after a fault. */
export const faultRetryMs: number = minuteMs;
const longestHoldMs = 6 * hourMs;

const fault = { code: "engine_fault", params: {} } as const;

/** Faults of the engine itself, most often a store that cannot be written. */
export class EngineFaults {
  /** The incident, with the id 0, for as long as the store cannot take it. */
  unrecorded: Incident | null = null;
  #evidence: string | null = null;
  #playFaultsAtMs: number[] = [];
  #holdEndsAtMonotonicMs = -Infinity;

  constructor(
    private readonly context: EngineContext,
    private readonly lifecycle: Lifecycle,
    private readonly setup: { readonly destinations: Destinations },
  ) {}

  get isOpen(): boolean {
    return this.#evidence !== null;
  }

  /** When play may go on, or null if no fault holds it. Infinity while the store cannot be written. */
  holdEndsAtMs(): number | null {
    if (this.unrecorded) return Infinity;
    const { clock } = this.context;
    const leftMs = this.#holdEndsAtMonotonicMs - clock.monotonicMs();
    return leftMs > 0 ? clock.nowMs() + Math.ceil(leftMs) : null;
  }

  note(error: unknown): void {
    const { context } = this;
    const evidence = messageOf(error);
    if (evidence !== this.#evidence) context.log.error(error instanceof Refusal ? {} : { err: error }, evidence);
    this.#evidence = evidence;
    try {
      openIncident(context, subject, { ...fault, evidence });
    } catch {
      if (!this.unrecorded) this.#holdAndAlert(evidence);
    }
  }

  /** A fault during a play also holds play, because one that comes back would spend the agents' quota each time. */
  noteInPlay(error: unknown): void {
    const nowMs = this.context.clock.monotonicMs();
    this.#playFaultsAtMs = [...this.#playFaultsAtMs.filter((atMs) => nowMs - atMs < dayMs), nowMs];
    this.#holdEndsAtMonotonicMs = nowMs + backOffMs(this.#playFaultsAtMs.length, minuteMs, longestHoldMs);
    this.note(error);
  }

  /** Writes the incident that the store could not take. Throws while it still cannot. */
  recordPending(): void {
    if (this.unrecorded) openIncident(this.context, subject, { ...fault, evidence: this.unrecorded.evidence });
    this.unrecorded = null;
  }

  liftHold(): void {
    this.#holdEndsAtMonotonicMs = -Infinity;
  }

  /** Closes the incident once no fault holds play. Call it after a successful step. */
  closeIfOver(): void {
    if (this.holdEndsAtMs() !== null) return;
    this.#evidence = null;
    closeIncident(this.context, subject);
  }

  #holdAndAlert(evidence: string): void {
    const { context } = this;
    this.unrecorded = {
      id: 0,
      ...wordedIncident(fault),
      evidence,
      roundId: null,
      openedAtMs: context.clock.nowMs(),
      closedAtMs: null,
    };
    this.lifecycle.wake();
    this.setup.destinations
      .alert?.(incidentAlert("opened", { ...this.unrecorded, id: null }), this.lifecycle.closed)
      .catch((error: unknown) => context.log.warn({ error: messageOf(error) }, "could not alert"));
  }
}
