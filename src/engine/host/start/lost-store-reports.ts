import type { Reports } from "../../../contract/operations.js";
import { lostStoreError } from "../../store/lost-store.js";
import type { IncidentText } from "../../store/report-incidents.js";
import { operationsThrough } from "../socket/client.js";

/** Open from the start of an engine that finds the store lost, until the operator resumes play. */
export const lostStoreWording = {
  cause: "engine",
  title: "The home had lost its store, so play is paused",
  what: "The engine had run here before, but found no record.",
  fix: "Restore a backup into a new home, or begin a new record with `pitboss resume`.",
} as const satisfies IncidentText;

/** `status` and `incidents` show the loss. The other reports refuse, since an empty record would pass for the real one. */
export function lostStoreReports(onEmptyStore: Reports, loss: string): Reports {
  const times = { openedAtMs: Date.now(), closedAtMs: null };
  const incidents = [{ id: 0, ...lostStoreWording, evidence: loss, roundId: null, ...times }];
  return operationsThrough(() => Promise.reject(lostStoreError(loss)), {
    status: async () => ({
      ...(await onEmptyStore.status()),
      paused: true,
      pause: { untilMs: null, reason: null },
      openIncidents: incidents,
    }),
    incidents: async () => incidents,
  });
}
