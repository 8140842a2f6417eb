/** How far a check got. */
export interface CheckSummary {
  /** What was examined, whether or not it was in order. */
  checked: string[];
  takenOnTrust: string[];
  /** Sealed rows, a duel's included. */
  forecasts: number;
}

export interface Verification extends CheckSummary {
  ok: boolean;
  kind: "export" | "sealed-file";
  discrepancies: string[];
}
