import { toMs } from "../../contract/units.js";
import { sha256Of } from "../../record/encoding/sha256.js";
import { paths, transcriptsDir } from "../../record/export-paths.js";
import type { LedgerLine } from "../../record/ledger/lines.js";
import { auditActions, incidentSubjects } from "../../record/ledger/subjects.js";
import type { PublicRecord } from "../../record/public-record.js";
import type { ListedTranscript } from "../../record/transcripts/removals.js";
import { transcriptsOf, transcriptsSinceMsOf } from "../../record/transcripts/removals.js";
import type { Folder } from "../base/folder.js";
import type { Findings } from "./findings.js";
import type { Ledger } from "./ledger/read-ledger.js";
import { readTranscript } from "./read/read-transcript.js";
import type { TranscriptCounts } from "./verification.js";

const whyAbsent = {
  withheld: "belongs to a running or void round",
  withdrawn: "was withdrawn, but is still there",
  aged: "is older than transcript_days, but is still there",
};

/** Holds each published transcript against the ledger, and requires that the folder has no other. */
export function checkTranscripts(
  record: PublicRecord,
  folder: Folder,
  ledger: Ledger | null,
  findings: Findings,
): TranscriptCounts {
  const counts = { hashed: 0, unhashed: 0, withdrawn: 0, aged: 0, missing: 0 };
  const ends = ledger?.lines.filter((line) => line.type === "round-ended" || line.type === "seal") ?? [];
  const endOf = new Map(ends.map((line) => [line.type === "seal" ? line.date : line.round_id, line]));
  const firstHashedSeq = ends.find(({ transcripts }) => transcripts)?.seq ?? Infinity;

  function checkPublished({ path, play, agent }: ListedTranscript): void {
    const end = endOf.get(play);
    const sha256 = end?.transcripts?.find((each) => each.agent === agent)?.sha256;
    if (folder.sizeOf(path) === null) {
      counts.missing += 1;
      findings.add(`${path} is missing`);
    } else if (sha256) {
      counts.hashed += 1;
      if (sha256Of(readTranscript(folder, path) ?? "") !== sha256)
        findings.add(`${path} does not have the hash in ledger line ${end?.seq}`);
    } else {
      counts.unhashed += 1;
      if (end && end.seq >= firstHashedSeq)
        findings.add(`${path} has no hash in ledger line ${end.seq}, though the ledger had begun to hold them`);
    }
  }

  const transcripts = transcriptsOf(record);
  for (const transcript of transcripts) {
    const { path, state } = transcript;
    if (state === "withdrawn" || state === "aged") counts[state] += 1;
    findings.attempt(() => {
      if (state === "published") checkPublished(transcript);
      else if (folder.sizeOf(path) !== null) findings.add(`${path} ${whyAbsent[state]}`);
    });
  }
  if (!ledger || record.format < 3) return counts;
  const known = new Set(transcripts.map(({ path }) => path));
  for (const path of findings.attempt(() => folder.filesUnder(transcriptsDir)) ?? [])
    if (/\.txt$/i.test(path) && !known.has(path)) findings.add(`${path} is the transcript of no published run`);
  for (const fault of removalFaults(record, ledger.lines)) findings.add(fault);
  return counts;
}

function* removalFaults({ publisher, transcriptsSinceMs }: PublicRecord, lines: LedgerLine[]): Generator<string> {
  const head = lines.at(-1);
  if (transcriptsSinceMs !== transcriptsSinceMsOf(publisher.transcriptDays, head ? toMs(head.at) : null))
    yield `${paths.methodology}: transcripts_since is not transcript_days before the ledger's head`;
  const lastIncidentSeqs = new Map(
    lines.flatMap((line) => (line.type === "incident" ? [[line.subject, line.seq]] : [])),
  );
  for (const line of lines) {
    if (line.type !== "audit" || line.action !== auditActions.withdraw) continue;
    // The engine withdraws only what a restore could not take back, and one incident tells of all of that.
    const subject = line.actor === "engine" ? incidentSubjects.restore : incidentSubjects.withdrawal(line.subject);
    if ((lastIncidentSeqs.get(subject) ?? 0) < line.seq) yield `ledger line ${line.seq} (a withdrawal) has no incident`;
  }
}
