/** What a verification covered. */
export interface CheckSummary {
  /** What was examined, whether or not it was in order. */
  checked: string[];
  takenOnTrust: string[];
  /** The number of sealed forecasts, including those of duels. */
  forecasts: number;
}

export interface Verification extends CheckSummary {
  ok: boolean;
  kind: "export" | "sealed-file";
  discrepancies: string[];
}
