import type * as z from "zod";
import { crowdName } from "../../contract/standings.js";
import type { ContestantTable } from "./contestant-table.js";
import { contestantOf } from "./roster.js";

/** Refuses a written name that a reader could not tell from another row's. Default names may be alike. */
export function refuseSharedNames(tables: Record<string, ContestantTable>, context: z.RefinementCtx): void {
  const entries = Object.entries(tables);
  const holders = new Map([[folded(crowdName), "the market's own row"]]);
  for (const [place, [key, table]] of entries.entries())
    if (table.name === undefined) holders.set(folded(contestantOf(key, table, place).name), `contestants.${key}`);
  for (const [key, { name }] of entries) {
    if (name === undefined) continue;
    const holder = holders.get(folded(name));
    const message = `is also the name of ${holder}; choose another`;
    if (holder) context.addIssue({ code: "custom", path: [key, "name"], message });
    else holders.set(folded(name), `contestants.${key}`);
  }
}

function folded(name: string): string {
  return name.normalize("NFKC").trim().toLowerCase();
}
