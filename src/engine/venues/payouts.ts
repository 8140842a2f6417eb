import { microsPerUnit } from "../../contract/units.js";

/** What a share of each outcome pays when one wins, or 0.5 each when `winnerIndex` is null. */
export function payoutsOf(outcomes: string[], winnerIndex: number | null): number[] {
  if (winnerIndex === null) return outcomes.map(() => microsPerUnit / 2);
  return outcomes.map((_, index) => (index === winnerIndex ? microsPerUnit : 0));
}
