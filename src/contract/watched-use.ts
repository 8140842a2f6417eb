/** A contestant's latest use of a watched address. */
export interface WatchedUse {
  runId: number;
  address: string;
}
