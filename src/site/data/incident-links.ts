// The links between incidents and the plays that they are about.
import { dateOf } from "../../contract/units.js";
import type { PublicIncident } from "../../record/facts/history.js";
import type { PublicRound } from "../../record/facts/round.js";
import type { PublicRecord } from "../../record/public-record.js";
import { groupBy } from "../../record/stats/aggregate.js";
import { incidentAnchor, monthPath } from "../paths.js";
import { runAt } from "./transcript-runs.js";

interface IncidentLink {
  id: number;
  path: string;
  anchor: string;
}

export interface IncidentsByPlay {
  ofRound(roundId: number): PublicIncident[];
  ofSweep(date: string): PublicIncident[];
}

export function playIncidentsOf({ incidents }: PublicRecord): IncidentsByPlay {
  const byRound = groupBy(incidents, (incident) => String(roundIdOf(incident)));
  const bySweep = groupBy(incidents, (incident) => String(sweepDateOf(incident)));
  return {
    ofRound: (roundId) => byRound.get(String(roundId)) ?? [],
    ofSweep: (date) => bySweep.get(date) ?? [],
  };
}

/** Stands for an incident among a page's inputs, since wording every title at each export would be slow. */
export function incidentKeyOf({ id, openedAtMs, title }: PublicIncident): string {
  return `${id} ${openedAtMs} ${title}`;
}

export function incidentLinkOf({ id, openedAtMs }: PublicIncident): IncidentLink {
  return { id, path: monthPath("incidents", dateOf(openedAtMs).slice(0, 7)), anchor: incidentAnchor(id) };
}

export function roundIdOf({ roundId, params }: PublicIncident): number | null {
  return roundId ?? (typeof params?.round_id === "number" ? params.round_id : (runAt(params?.path)?.roundId ?? null));
}

/** An incident with no code names its sweep only in its title. The sweep may never have been sealed. */
export function sweepDateOf({ params, title }: PublicIncident): string | null {
  const date = params
    ? (params.date ?? params.sweep_date ?? runAt(params.path)?.sweepDate)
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
  const market = markets[position]?.market;
  return market ? { text: market.question.trim() || market.id, position } : null;
}

/** The round of a bet that was not paid out, which its incident names only by the market's id. */
export function unpaidRoundOf({ code, params }: PublicIncident, { rounds }: PublicRecord): PublicRound | undefined {
  return code === "redeeming_abandoned" ? rounds.findLast(({ market }) => market.id === params?.market_id) : undefined;
}
