import type { LedgerHead } from "../../record/documents/ledger-index.js";

/** Of those that have a result, how many a stamp shows to be older than it and than their market's close. */
export interface StampedShare {
  stamped: number;
  total: number;
}

export interface StampSummary {
  checked: number;
  /** Well signed, but under no known root. */
  unchecked: number;
  forecasts: StampedShare;
  bets: StampedShare;
}

/** The transcripts of sealed sweeps, and of rounds that are neither running nor void. */
export interface TranscriptCounts {
  /** Held against the ledger. */
  hashed: number;
  /** They are there, but their play is older than the ledger's hashes. */
  unhashed: number;
  withdrawn: number;
  /** Older than `transcript_days`. */
  aged: number;
  missing: number;
}

/** What a verification covered. */
export interface CheckSummary {
  /** What was examined, whether or not it was in order. */
  checked: string[];
  takenOnTrust: string[];
  /** The number of sealed forecasts, including those of duels. */
  forecasts: number;
  /** Both are null unless a ledger was read. */
  head: LedgerHead | null;
  stamps: StampSummary | null;
  transcripts: TranscriptCounts | null;
  /** What the venue has done since the export's head. */
  since: string[];
}

export const nothingChecked: CheckSummary = {
  checked: [],
  takenOnTrust: [],
  forecasts: 0,
  head: null,
  stamps: null,
  transcripts: null,
  since: [],
};

export interface Verification extends CheckSummary {
  ok: boolean;
  kind: "export" | "sealed-file";
  discrepancies: string[];
  /** The files that a cache gave though it was asked not to, and that are older than the others. They may explain the discrepancies. */
  stale: string[];
}
