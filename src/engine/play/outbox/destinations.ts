import type { Severity } from "../../../contract/notices.js";
import type { Incident } from "../../../contract/records.js";
import type { AlertEvent } from "../../store/outbox.js";
import type { Authority } from "../../verify/timestamps/request-stamp.js";

export interface Alert extends Omit<Incident, "id"> {
  event: AlertEvent | "warning" | "digest" | "test";
  /** Null unless it is about a stored incident. */
  id: number | null;
  severity: Severity;
  /** One line for a person, which is all that a chat service shows. */
  text: string;
}

/** Where the outbox sends things. Each is null if it is not configured, and rejects if it did not get through. */
export interface Destinations {
  /** Exports the record as it stands, then runs the operator's command. */
  publish: ((signal: AbortSignal) => Promise<void>) | null;
  alert: ((alert: Alert, signal: AbortSignal) => Promise<void>) | null;
  heartbeat: ((signal: AbortSignal) => Promise<void>) | null;
  authorities: Map<string, Authority>;
}
