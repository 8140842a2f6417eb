import type { IncidentText } from "../../store/report-incidents.js";

/** Open from the start of an engine that finds the store lost, until the operator resumes play. */
export const lostStoreWording = {
  cause: "engine",
  title: "The home had lost its store, so play is paused",
  what: "The engine had run here before, but found no record.",
  fix: "Restore a backup into a new home, or begin a new record with `pitboss resume`.",
} as const satisfies IncidentText;
