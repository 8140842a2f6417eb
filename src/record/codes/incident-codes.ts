import { type CodedBy, worderOf } from "./code-table.js";
import { type IncidentWords, playIncidentCodes } from "./play-incidents.js";
import { serviceIncidentCodes } from "./service-incidents.js";

export const incidentCodes = { ...playIncidentCodes, ...serviceIncidentCodes };

export type CodedIncident = CodedBy<typeof incidentCodes>;
export const wordedIncident = worderOf<IncidentWords, typeof incidentCodes>(incidentCodes);
