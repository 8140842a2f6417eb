import type { Standings } from "../../contract/standings.js";
import { earlySignColumns } from "../../record/figures/forecasts.js";
import { earlySignLimit, earlySignsCaption } from "../../text/early-signs.js";
import { heads } from "../../text/heads.js";
import { captioned } from "./layout.js";
import { table } from "./table.js";
import { wrapped } from "./wrapped.js";

/** The early signs of those agents, or of all. Empty until one has a score. */
export function describeEarlySigns(standings: Standings, agents?: string[]): string {
  const rows = standings.forecasts.filter(({ agent, n }) => n > 0 && (agents?.includes(agent) ?? true));
  if (rows.length === 0) return "";
  const figures = earlySignColumns(standings).map(({ head, text }) => ({ head, cell: text }));
  const lines = table(rows, [{ head: heads.agent, cell: ({ name }) => name }, ...figures]);
  return captioned(earlySignsCaption, `${lines}\n${wrapped(earlySignLimit)}`);
}
