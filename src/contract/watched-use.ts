/** A contestant's latest run that used a watched address. */
export interface WatchedUse {
  runId: number;
  /** The entry of the watch list, so none of it is the agent's own text. */
  address: string;
  atMs: number;
}
