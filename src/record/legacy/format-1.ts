// What stands in for the keys and the ledger that an export of format 1 lacks.
import type { ChangelogEntry } from "../../contract/records.js";
import { methodologyChangelog } from "../facts/methodology-changelog.js";
import type { PublicRound } from "../facts/round.js";
import { futureToleranceMs } from "../ledger/chain.js";
import type { LedgerLine } from "../ledger/lines.js";
import type { PublicRecord } from "../public-record.js";
import type { SealedDay } from "../read-back/sweep.js";

/** Format 1 does not say whose an entry is, but the methodology's own always come first. */
export function withChangeSources(changelog: ChangelogEntry[]): ChangelogEntry[] {
  return changelog.map((entry, index) => ({
    ...entry,
    source: index < methodologyChangelog.length ? "methodology" : "home",
  }));
}

/** With no ledger to date it, its play is held against the clock. */
export function* futurePlayFaults({ rounds, sweeps }: PublicRecord, nowMs: number): Generator<string> {
  const plays = [
    ...rounds.map(({ id, startedAtMs }) => ({ name: `round ${id}`, atMs: startedAtMs })),
    ...sweeps.map(({ date }) => ({ name: `the sweep of ${date}`, atMs: Date.parse(date) })),
  ];
  for (const { name, atMs } of plays) {
    if (atMs > nowMs + futureToleranceMs)
      yield `${name} is yet to come, and only a rehearsal may be dated in the future`;
  }
}

/** Only a release with a ledger writes asks or later seals, so no upgrade can have entered those. */
export function* falselyOldFaults(
  rounds: PublicRound[],
  days: SealedDay[],
  lines: { seals: Map<string, LedgerLine>; starts: Map<number, LedgerLine> },
): Generator<string> {
  const fault = "is marked as recorded afterwards, but its format has always had a ledger";
  for (const { format, listed } of days) {
    if (format > 1 && lines.seals.get(listed.date)?.afterwards) yield `the seal of ${listed.date} ${fault}`;
  }
  for (const { id, entries } of rounds) {
    if (lines.starts.get(id)?.afterwards && entries.some(({ bet }) => bet?.asks)) yield `round ${id} ${fault}`;
  }
}
