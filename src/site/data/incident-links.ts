// The links between incidents and the plays that they are about.
import { dateOf } from "../../contract/units.js";
import type { PublicIncident } from "../../record/facts/history.js";
import type { PublicRecord } from "../../record/public-record.js";
import { groupBy } from "../../record/stats/aggregate.js";
import { incidentAnchor, monthPath } from "../paths.js";

export interface IncidentLink {
  id: number;
  path: string;
  anchor: string;
}

export interface IncidentLinks {
  ofRound(roundId: number): IncidentLink[];
  ofSweep(date: string): IncidentLink[];
}

export function incidentLinksOf({ incidents }: PublicRecord): IncidentLinks {
  const byRound = groupBy(incidents, (incident) => String(roundIdOf(incident)));
  const bySweep = groupBy(incidents, (incident) => String(sweepDateOf(incident)));
  return {
    ofRound: (roundId) => byRound.get(String(roundId))?.map(incidentLinkOf) ?? [],
    ofSweep: (date) => bySweep.get(date)?.map(incidentLinkOf) ?? [],
  };
}

export function incidentLinkOf({ id, openedAtMs }: PublicIncident): IncidentLink {
  return { id, path: monthPath("incidents", dateOf(openedAtMs).slice(0, 7)), anchor: incidentAnchor(id) };
}

export function roundIdOf({ roundId, params }: PublicIncident): number | null {
  return roundId ?? (typeof params?.round_id === "number" ? params.round_id : null);
}

/** An incident with no code names its sweep only in its title. The sweep may never have been sealed. */
export function sweepDateOf({ params, title }: PublicIncident): string | null {
  const date = params
    ? (params.date ?? params.sweep_date ?? /^transcripts\/sweep\/([\d-]+)\//.exec(String(params.path))?.[1])
    : /(?:sweep|Forecasts) of (\d{4}-\d\d-\d\d)/.exec(title)?.[1];
  return typeof date === "string" ? date : null;
}

/** An incident names a sweep's market by its id, which no reader knows. */
export function questionOf(
  { params }: PublicIncident,
  sweepDate: string,
  record: PublicRecord,
): { text: string; position: number } | null {
  if (typeof params?.market_id !== "string") return null;
  const { markets } = record.sweepOn(sweepDate);
  const position = markets.findIndex(({ market }) => market.id === params.market_id);
  const text = markets[position]?.market.question.trim();
  return text ? { text, position } : null;
}
