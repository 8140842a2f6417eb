import { standardRules } from "../../contract/rules.js";
import { pastEvents } from "../../record/legacy/past-events.js";
import type { Store } from "./store.js";

/** Gives a home that has played without a ledger its first lines. It runs after the last migration, in its transaction. */
export function enterPast(store: Store): void {
  const book = store.ruleBooks.inForce();
  const past = {
    ruleBook: book && { ...book, rules: { ...standardRules, ...book.rules } },
    venue: store.facts.get("venueKind"),
    roster: store.roster.current(),
    everyContestant: store.roster.everyone(),
    changes: store.history.changes(),
    vetoes: store.markets.vetoed(),
    rounds: store.rounds.all(),
    sweeps: store.sweeps.all(),
    duels: store.duels.all(),
    incidents: store.incidents.allWithSubjects(),
    audit: store.history.allAudit(),
    saltOf: (roundId: number) => store.rounds.saltOf(roundId) ?? store.rounds.addSalt(roundId),
  };
  const nowMs = store.facts.get("rehearsalClockMs") ?? Date.now();
  for (const event of pastEvents(past, nowMs)) store.ledger.record(() => event);
}
