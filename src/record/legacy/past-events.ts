import type { RosterEntry } from "../../contract/contestant.js";
import { isSettled } from "../../contract/market.js";
import type { AuditEntry, ChangelogEntry, Duel, Incident, Round, Sweep } from "../../contract/records.js";
import type { RuleBook } from "../../contract/rules.js";
import { secondMs } from "../../contract/units.js";
import { publicEntryOf } from "../facts/round.js";
import { sweepPlayOf } from "../facts/sweep.js";
import type { LedgerEvent } from "../ledger/lines.js";
import { eventOf } from "../ledger/lines.js";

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
    ...placed(past.incidents.map((incident) => eventOf("incident", incident))),
    ...placed(past.audit.map((entry) => eventOf("audit", entry))),
  ]
    .sort((left, right) => left.place - right.place)
    .map(({ event }) => event);
  const atMs = (dated.at(-1)?.at ?? nowMs / secondMs) * secondMs;
  const rosters =
    past.everyContestant.length > past.roster.length ? [past.everyContestant, past.roster] : [past.roster];
  return [
    ...dated,
    ...(past.ruleBook ? [eventOf("rules", { ...past.ruleBook, venue: past.venue, atMs })] : []),
    ...rosters.filter((roster) => roster.length > 0).map((contestants) => eventOf("roster", { contestants, atMs })),
    ...past.changes.map((change) => eventOf("change", { ...change, atMs })),
    ...past.vetoes.map((conditionId) => eventOf("veto", { conditionId, atMs })),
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
  const { id: roundId, endedAtMs: atMs } = round;
  const entries = round.entries.map(publicEntryOf);
  const later = [
    ...(round.void ? [eventOf("void", { ...round.void, roundId })] : []),
    ...(atMs === null ? [] : [eventOf("round-ended", { roundId, entries, salt: saltOf(roundId), atMs })]),
  ];
  return [eventOf("round-started", round), ...later.sort((left, right) => left.at - right.at)];
}

function sweepEvents(sweep: Sweep, duels: Duel[]): LedgerEvent[] {
  const { date, seal } = sweep;
  const own = duels.filter((duel) => duel.date === date);
  const sealed = seal ? [eventOf("seal", { sweep: sweepPlayOf(sweep), seal, duels: own })] : [];
  return [eventOf("sweep-started", sweep), ...sealed];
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
      eventOf("result", { ...status, conditionId, atMs: Math.min(status.result?.resolvedAtMs ?? startedAtMs, nowMs) }),
    );
}
