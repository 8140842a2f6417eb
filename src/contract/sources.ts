import type { IndexProgress } from "./search.js";

/** A search, or an address that a run fetched or named in a command. */
export interface SourceUse {
  kind: "search" | "fetch" | "command";
  /** The query, or the address. */
  text: string;
  /** In lower case. Null for a search that names no address. */
  host: string | null;
  /** The place of its tool call among the run's events. */
  eventIndex: number;
}

/** The run of a use. `roundId` is null in a sweep, which `date` names. */
export interface UsingRun {
  runId: number;
  agent: string;
  roundId: number | null;
  date: string;
}

export interface WatchedUses {
  address: string;
  /** It is `[publish].site`. */
  isOwnSite: boolean;
  agents: { agent: string; count: number }[];
  newest: SourcesReport["uses"][number] | null;
}

export interface SourcesReport {
  /** Flagged ones first, then the most used. */
  hosts: { host: string; count: number; agents: string[]; flagged: boolean }[];
  /** Newest first. */
  searches: (UsingRun & { query: string; eventIndex: number })[];
  /** Newest first: the flagged uses, or all of them where one host or one run was asked for. */
  uses: (UsingRun & SourceUse & { flagged: boolean })[];
  agents: { agent: string; runs: number; searches: number; addresses: number; flagged: number }[];
  /** How long `hosts`, `searches` and `uses` are without the limit. */
  totals: { hosts: number; searches: number; uses: number };
  /** Runs that are left out until they end. */
  running: number;
  /** Set if a host was asked for which no run used, while others were. */
  nearestHost: string | null;
  /** `[publish].site`, and `[sandbox].watch`. */
  watched: string[];
  /** One for each of `watched`, in its order. The limit does not cut it. */
  watchedUses: WatchedUses[];
  indexing: IndexProgress | null;
}
