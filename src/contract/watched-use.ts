/** A contestant's latest run that used one watched address. */
export interface WatchedUse {
  agent: string;
  /** The entry of the watch list, so none of it is the agent's own text. */
  address: string;
  runId: number;
  atMs: number;
}
