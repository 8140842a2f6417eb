import { isoOf } from "../../contract/units.js";
import type { PublicRecord } from "../export/public-record.js";
import { futureToleranceMs } from "../format/ledger/chain.js";
import type { LedgerLine } from "../format/schemas/ledger.js";
import type { Findings } from "../published/findings.js";
import { toMs } from "../published/rebuild-market.js";
import type { CheckedStamps } from "./ledger/check-stamps.js";

const onlyRehearsals = "and only a rehearsal may be dated in the future";

/** Returns the number of lines that are dated ahead, and that an incident about the clock accounts for. */
export function checkLineDates(lines: LedgerLine[], stamps: CheckedStamps, nowMs: number, findings: Findings): number {
  const isAfter = (line: LedgerLine, limitMs: number): boolean => toMs(line.at) > limitMs + futureToleranceMs;
  const stampedMs = (line: LedgerLine): number => stamps.covering(line.seq)?.latestMs ?? Infinity;
  // Play starts only on a clock that the engine has checked, so it is also held to the time of its stamp.
  const isPlay = ({ type }: LedgerLine): boolean => type === "round-started" || type === "sweep-started";
  const ahead = lines.filter((line) => isAfter(line, isPlay(line) ? Math.min(nowMs, stampedMs(line)) : nowMs));

  // An incident accounts for the lines before it, and if the clock was still wrong, for those after it too.
  const incidents = lines.filter((line) => line.type === "incident" && /^clock(:|$)/.test(line.subject));
  const isAnyAhead = incidents.some((line) => isAfter(line, Math.min(nowMs, stampedMs(line))));
  const unaccounted = isAnyAhead ? [] : ahead.filter(({ seq }) => seq > (incidents.at(-1)?.seq ?? 0));
  for (const line of unaccounted) {
    const when = isAfter(line, nowMs) ? "" : " after its own stamp,";
    findings.add(`ledger line ${line.seq} (${line.type}) is dated ${isoOf(toMs(line.at))},${when} ${onlyRehearsals}`);
  }
  return ahead.length - unaccounted.length;
}

/** For an export of format 1, which has no ledger. */
export function checkPlayDates({ rounds, sweeps }: PublicRecord, nowMs: number, findings: Findings): void {
  const plays = [
    ...rounds.map(({ id, startedAtMs }) => ({ name: `round ${id}`, atMs: startedAtMs })),
    ...sweeps.map(({ date }) => ({ name: `the sweep of ${date}`, atMs: Date.parse(date) })),
  ];
  for (const { name, atMs } of plays)
    if (atMs > nowMs + futureToleranceMs) findings.add(`${name} is yet to come, ${onlyRehearsals}`);
}
