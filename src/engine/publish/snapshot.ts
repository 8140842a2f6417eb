import type { Usage } from "../../contract/agent.js";
import type { Transcript } from "../../contract/answers.js";
import type { RosterEntry } from "../../contract/contestant.js";
import type { AuditEntry, ChangelogEntry, Duel, Incident, Round, Stamp, Sweep } from "../../contract/records.js";
import type { RuleBook } from "../../contract/rules.js";
import type { LedgerHead } from "../../record/documents/ledger-index.js";
import type { LedgerFile } from "../../record/ledger/chain.js";
import type { TranscriptFrame } from "../../record/transcripts/transcript-text.js";

/** The whole record at one moment, with what is private. Lists come oldest first. */
export interface Snapshot {
  /** By the engine's clock, which in a rehearsal is not real time. */
  takenAtMs: number;
  rehearsal: boolean;
  ruleBook: RuleBook;
  /** Methodology 1.0's own entries, then this home's. */
  changelog: ChangelogEntry[];
  /** When a home that had played under release 0.1.0 got the corrected rules. Null for a newer home. */
  correctedOn: string | null;
  /** Today's contestants. Records may name others who have left. */
  roster: RosterEntry[];
  /** Everyone who was ever a contestant, as last configured, in order of arrival. */
  everyContestant: RosterEntry[];
  /** Differs after any change to the lists below, so an export can skip reading them. */
  revision: string;
  /** Differs after any change to `sweeps`. */
  sweepsRevision: string;
  rounds: Round[];
  sweeps: Sweep[];
  duels: Duel[];
  incidents: Incident[];
  audit: AuditEntry[];
  otherUsage: { agent: string; usage: Usage }[];
  /** The time of the ledger's last line. */
  headAtMs: number | null;
  /** Reads one sweep without the others. */
  sweepOn(date: string): Sweep;
  ledger(): StoredLedger;
  stampReply(stamp: Stamp): Buffer;
  saltOf(roundId: number): string | null;
  /** Null for a run whose play ended under a release that hashed no transcripts. */
  transcriptFrame(runId: number): TranscriptFrame | null;
  /** The published file of a run that was taken back from an export, or null. */
  recoveredTranscript(runId: number): string | null;
  /** The sealed file, exactly as it was hashed. */
  sealedText(date: string): string;
  /** A transcript does not change once its run has ended. Reading one is slow. */
  transcript(runId: number): Transcript;
}

export interface StoredLedger {
  head: LedgerHead | null;
  files: LedgerFile[];
  stamps: Stamp[];
  sha256At(seq: number): string | null;
}
