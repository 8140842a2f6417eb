// Takes back from an export what is not play. Rows are numbered in order, so those after the backup's last are the missing ones.

import { isDeepStrictEqual } from "node:util";
import type { RosterEntry } from "../../../contract/contestant.js";
import type { Store } from "../../store/store.js";
import type { PublishedSite } from "./published-site.js";

export function recoverRules(store: Store, { record, ledger }: PublishedSite): void {
  const { takenAtMs, ruleBook, correctedOn } = record;
  const { venue, terms } = ledger.state;
  const hasPlayed = terms.ruleBook !== null;
  if (hasPlayed && venue !== null) store.facts.set("venueKind", venue);
  if (hasPlayed && !isDeepStrictEqual(ruleBook, store.ruleBooks.inForce())) store.ruleBooks.add(ruleBook, takenAtMs);
  if (correctedOn !== null) store.facts.set("correctedOn", correctedOn);
}

/** It comes after the play, because the store keeps only those former contestants who have run. */
export function recoverRoster(store: Store, { record }: PublishedSite): void {
  const { takenAtMs } = record;
  store.roster.replace(record.everyContestant as RosterEntry[], takenAtMs);
  store.roster.replace(record.roster as RosterEntry[], takenAtMs);
  store.recovery.replaceDuels(record.duels);
}

export function recoverHistory(store: Store, { record, ledger }: PublishedSite): void {
  const { takenAtMs, incidents, audit, changelog } = record;
  const own = store.incidents.all();
  for (const [index, incident] of incidents.entries()) {
    const kept = own[index];
    if (!kept) store.incidents.add(ledger.state.incidents[index]?.subject ?? "", { ...incident, evidence: null });
    else if (kept.closedAtMs === null && incident.closedAtMs !== null)
      store.incidents.close(kept.id, incident.closedAtMs);
  }
  for (const entry of audit.slice(store.history.allAudit().length)) store.history.addAudit(entry);

  store.recovery.empty("changelog");
  for (const entry of changelog.filter(({ source }) => source === "home")) store.history.addChange(entry, takenAtMs);

  const vetoed = new Set(store.markets.vetoed());
  for (const conditionId of ledger.state.vetoes.keys())
    if (!vetoed.has(conditionId)) store.markets.veto(conditionId, takenAtMs);
  for (const conditionId of vetoed)
    if (!ledger.state.vetoes.has(conditionId)) store.markets.unveto(conditionId, takenAtMs);
}
