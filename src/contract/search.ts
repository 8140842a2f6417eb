export interface SearchHit {
  kind: "market" | "bet" | "transcript";
  /** The venue's short id. Null in a sweep's transcript. */
  marketId: string | null;
  conditionId: string | null;
  /** Null, like `agent`, for a market's question. */
  runId: number | null;
  agent: string | null;
  /** Null in a sweep, which `date` names. */
  roundId: number | null;
  date: string;
  excerpt: string;
  /** The event of a transcript that the excerpt is from. */
  eventIndex: number | null;
  isVoid: boolean;
}

/** How many runs the index holds, while it is being brought up to date. */
export interface IndexProgress {
  runsDone: number;
  runsTotal: number;
}

export interface SearchAnswer {
  /** Newest first. */
  hits: SearchHit[];
  /** What was looked through. */
  scope: {
    markets: number;
    bets: number;
    transcripts: number;
    /** Runs that are left out until they end. */
    running: number;
    firstDate: string | null;
    lastDate: string | null;
  };
  /** Set while the index is behind the record, so that the answer is partial and is worth asking for again. */
  indexing: IndexProgress | null;
}
