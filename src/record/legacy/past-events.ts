import type { RosterEntry } from "../../contract/contestant.js";
import { isSettled } from "../../contract/market.js";
import type { AuditEntry, ChangelogEntry, Duel, Incident, Round, Sweep } from "../../contract/records.js";
import type { RuleBook } from "../../contract/rules.js";
import { secondMs } from "../../contract/units.js";
import { publicEntryOf } from "../facts/round.js";
import { sweepPlayOf } from "../facts/sweep.js";
import {
  auditEvent,
  changeEvent,
  incidentEvent,
  resultEvent,
  rosterEvent,
  roundEndedEvent,
  roundStartedEvent,
  rulesEvent,
  sealEvent,
  sweepStartedEvent,
  vetoEvent,
  voidEvent,
} from "../ledger/events.js";
import type { LedgerEvent } from "../ledger/lines.js";

/** All that a home without a ledger knows of its past. */
export interface Past {
  ruleBook: RuleBook | null;
  venue: string | null;
  roster: RosterEntry[];
  everyContestant: RosterEntry[];
  changes: ChangelogEntry[];
  vetoes: string[];
  rounds: Round[];
  sweeps: Sweep[];
  duels: Duel[];
  incidents: (Incident & { subject: string })[];
  audit: AuditEntry[];
  saltOf(roundId: number): string;
}

/** The lines that enter a past, in order of time, and each marked `afterwards`. What has no time is dated at the last that has. */
export function pastEvents(past: Past, nowMs: number): LedgerEvent[] {
  const dated = [
    ...past.rounds.flatMap((round) => placed(roundEvents(round, past))),
    ...past.sweeps.flatMap((sweep) => placed(sweepEvents(sweep, past.duels))),
    ...resultEvents(past, nowMs).flatMap((event) => placed([event])),
    ...placed(past.incidents.map((incident) => incidentEvent(incident.subject, incident))),
    ...placed(past.audit.map(auditEvent)),
  ]
    .sort((left, right) => left.place - right.place)
    .map(({ event }) => event);
  const lastMs = (dated.at(-1)?.at ?? nowMs / secondMs) * secondMs;
  const rosters =
    past.everyContestant.length > past.roster.length ? [past.everyContestant, past.roster] : [past.roster];
  return [
    ...dated,
    ...(past.ruleBook ? [rulesEvent(past.ruleBook, past.venue, lastMs)] : []),
    ...rosters.filter((roster) => roster.length > 0).map((roster) => rosterEvent(roster, lastMs)),
    ...past.changes.map((change) => changeEvent(change, lastMs)),
    ...past.vetoes.map((conditionId) => vetoEvent(conditionId, lastMs)),
  ].map((event) => ({ ...event, afterwards: true }));
}

/** Each event with a time to sort it by, which keeps these events in their order even if the clock went back. */
function placed(events: LedgerEvent[]): { event: LedgerEvent; place: number }[] {
  let place = 0;
  return events.map((event) => {
    place = Math.max(place, event.at);
    return { event, place };
  });
}

function roundEvents(round: Round, { saltOf }: Past): LedgerEvent[] {
  const later = [
    ...(round.void ? [voidEvent(round.id, round.void)] : []),
    ...(round.endedAtMs === null
      ? []
      : [roundEndedEvent(round.id, round.entries.map(publicEntryOf), saltOf(round.id), round.endedAtMs)]),
  ];
  return [roundStartedEvent(round.id, round), ...later.sort((left, right) => left.at - right.at)];
}

function sweepEvents(sweep: Sweep, duels: Duel[]): LedgerEvent[] {
  const { date, seal, startedAtMs } = sweep;
  const own = duels.filter((duel) => duel.date === date);
  return [sweepStartedEvent(date, startedAtMs), ...(seal ? [sealEvent(sweepPlayOf(sweep), seal, own)] : [])];
}

/** Store format 1 did not record when a market was found void, so that is dated at the start of its play. */
function resultEvents({ rounds, sweeps }: Past, nowMs: number): LedgerEvent[] {
  const played = [
    ...sweeps.flatMap(({ markets, startedAtMs }) => markets.map((swept) => ({ ...swept, startedAtMs }))),
    ...rounds,
  ];
  return [...new Map(played.map((each) => [each.market.conditionId, each]))]
    .filter(([, { status }]) => isSettled(status.state))
    .map(([conditionId, { status, startedAtMs }]) =>
      resultEvent("result", conditionId, status, Math.min(status.result?.resolvedAtMs ?? startedAtMs, nowMs)),
    );
}
