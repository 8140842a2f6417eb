import type { Sweep, SweepPart, SweepVoid } from "../../contract/records.js";
import type { PublicSweep } from "../facts/sweep.js";

/** Each void and excuse that stands in the sweep. A market is named by its condition id. */
export function voidsIn({ date, markets, runs, void: whole }: Sweep | PublicSweep): [SweepPart, SweepVoid][] {
  const voids: [SweepPart, SweepVoid][] = whole ? [[{ date }, whole]] : [];
  for (const swept of markets) if (swept.void) voids.push([{ date, market: swept.market.conditionId }, swept.void]);
  for (const { agent, excused } of runs) if (excused) voids.push([{ date, agent }, excused]);
  return voids;
}
