// Which transcripts an export has, and why it lacks the others.

import type { AuditEntry } from "../../contract/records.js";
import { dayMs } from "../../contract/units.js";
import { roundTranscriptPath, sweepTranscriptPath } from "../export-paths.js";
import { isDisclosed, playersOf } from "../facts/round.js";
import { auditActions, auditSubjects } from "../ledger/subjects.js";
import type { PublicRecord } from "../public-record.js";

export type Removal = "withdrawn" | "aged";

export interface ListedTranscript {
  path: string;
  /** A round's number, or a sweep's date. */
  play: number | string;
  agent: string;
  /** It is `withheld` in a running or void round. */
  state: "published" | "withheld" | Removal;
}

/** The age counts from the ledger's head, so that an export depends on no clock. */
export function transcriptsSinceMsOf(transcriptDays: number | null, headAtMs: number | null): number | null {
  return transcriptDays === null || headAtMs === null ? null : Math.max(0, headAtMs - transcriptDays * dayMs);
}

/** A withdrawal is an entry of the audit log, whose subject is the transcript's path. */
export function withdrawalsIn(audit: AuditEntry[]): Set<string> {
  const paths = new Set<string>();
  for (const { action, subject } of audit) {
    if (action === auditActions.withdraw) paths.add(subject);
    if (action !== auditActions.restart) continue;
    // A sweep that starts afresh has new runs at the paths of its old ones.
    for (const path of paths) if (subject === auditSubjects.sweep(path.split("/")[2] ?? "")) paths.delete(path);
  }
  return paths;
}

/** Says why a transcript has left the site, given when its play ended. */
export function removalsIn({
  audit,
  transcriptsSinceMs,
}: PublicRecord): (path: string, endedAtMs: number | null) => Removal | null {
  const withdrawn = withdrawalsIn(audit);
  return (path, endedAtMs) => {
    if (withdrawn.has(path)) return "withdrawn";
    return (endedAtMs ?? Infinity) < (transcriptsSinceMs ?? 0) ? "aged" : null;
  };
}

export function transcriptsOf(record: PublicRecord): ListedTranscript[] {
  const removalOf = removalsIn(record);
  const ofSweeps = record.sweeps.flatMap(({ date, runs, seal }) =>
    runs.map(({ agent }): ListedTranscript => {
      const path = sweepTranscriptPath(date, agent);
      return { path, play: date, agent, state: removalOf(path, seal.sealedAtMs) ?? "published" };
    }),
  );
  const ofRounds = record.rounds.flatMap((round) =>
    playersOf(round).map(({ agent }): ListedTranscript => {
      const path = roundTranscriptPath(round.id, agent);
      const state = isDisclosed(round) ? (removalOf(path, round.endedAtMs) ?? "published") : "withheld";
      return { path, play: round.id, agent, state };
    }),
  );
  return [...ofSweeps, ...ofRounds];
}
