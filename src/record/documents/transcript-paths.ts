import { roundTranscriptPath, sweepTranscriptPath } from "../export-paths.js";
import type { PublicRecord } from "../public-record.js";

export function transcriptPathsOf({ sweeps, rounds }: PublicRecord): string[] {
  return [
    ...sweeps.flatMap(({ date, runs }) => runs.map(({ agent }) => sweepTranscriptPath(date, agent))),
    ...rounds.flatMap(({ id, entries }) => entries.map(({ agent }) => roundTranscriptPath(id, agent))),
  ];
}

/** The transcripts of running and void rounds. They must be absent, even if an earlier export wrote them. */
export function withheldTranscriptPaths({ rounds }: Pick<PublicRecord, "rounds">): string[] {
  return rounds.flatMap((round) => round.withheld.map(({ agent }) => roundTranscriptPath(round.id, agent)));
}
