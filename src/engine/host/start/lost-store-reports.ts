import type { Reports } from "../../../contract/operations.js";
import { wordedIncident } from "../../../record/codes/incident-codes.js";
import { lostStoreError } from "../../store/lost-store.js";
import { operationsThrough } from "../socket/client.js";

/** Open from the start of an engine that finds the store lost, until the operator resumes play. */
export const lostStoreIncident = { code: "store_lost", params: {} } as const;

/** `status` and `incidents` show the loss. The other reports refuse, since an empty record would pass for the real one. */
export function lostStoreReports(onEmptyStore: Reports, loss: string): Reports {
  const times = { openedAtMs: Date.now(), closedAtMs: null };
  const incidents = [{ id: 0, ...wordedIncident(lostStoreIncident), evidence: loss, roundId: null, ...times }];
  return operationsThrough(() => Promise.reject(lostStoreError(loss)), {
    status: async () => ({
      ...(await onEmptyStore.status()),
      paused: true,
      pause: { untilMs: null, reason: null },
      openIncidents: incidents,
    }),
    incidents: async () => incidents,
    engineLog: onEmptyStore.engineLog,
  });
}
