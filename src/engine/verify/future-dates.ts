import { isoOf, toMs } from "../../contract/units.js";
import { futureToleranceMs } from "../../record/ledger/chain.js";
import type { LedgerLine } from "../../record/ledger/lines.js";
import { incidentSubjects } from "../../record/ledger/subjects.js";
import type { Findings } from "./findings.js";
import type { CheckedStamps } from "./ledger/check-stamps.js";

const onlyRehearsals = "and only a rehearsal may be dated in the future";

/** Returns the number of lines that are dated ahead, and that an incident about the clock accounts for. */
export function checkLineDates(lines: LedgerLine[], stamps: CheckedStamps, nowMs: number, findings: Findings): number {
  const clockSubjects = [incidentSubjects.clock, incidentSubjects.misdatedLines];
  let unaccounted: string[] = [];
  let [aheadCount, isClockInDoubt] = [0, false];
  for (const line of lines) {
    // Play starts only on a clock that the engine has checked, so it is also held to the time of its stamp.
    const isPlay = line.type === "round-started" || line.type === "sweep-started";
    const limitMs = isPlay ? Math.min(nowMs, stamps.covering(line.seq)?.latestMs ?? Infinity) : nowMs;
    const datedMs = toMs(Math.max(line.at, ("resolved_at" in line && !line.afterwards && line.resolved_at) || 0));
    // An incident accounts for the lines before it, and for those after it until play starts on a right clock.
    if (line.type === "incident" && clockSubjects.includes(line.subject)) [unaccounted, isClockInDoubt] = [[], true];
    if (datedMs <= limitMs + futureToleranceMs) {
      isClockInDoubt &&= !isPlay;
      continue;
    }
    aheadCount += 1;
    const when = limitMs < nowMs ? " after its own stamp," : "";
    if (!isClockInDoubt)
      unaccounted.push(`ledger line ${line.seq} (${line.type}) is dated ${isoOf(datedMs)},${when} ${onlyRehearsals}`);
  }
  for (const fault of unaccounted) findings.add(fault);
  return aheadCount - unaccounted.length;
}
