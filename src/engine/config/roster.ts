import roster from "../../../data/roster.json" with { type: "json" };
import { baselineStrategies, type Contestant, isVendorCli, type RosterEntry } from "../../contract/contestant.js";
import { capitalised } from "../../text/format.js";
import type { ContestantTable } from "./contestant-table.js";

/** The methodology's contestants, as if each had a table that named only its CLI. */
export const defaultRosterTables: Record<string, { cli: string }> = Object.fromEntries(
  roster.default.map((key) => [key, { cli: key }]),
);

export const baselineRoster: Contestant[] = baselineStrategies.map((strategy, place) =>
  contestantOf(strategy, { cli: "baseline", model: strategy }, place),
);

/** Fills in what a `[contestants.KEY]` table leaves out. Paths stay as written. */
export function contestantOf(key: string, table: ContestantTable, place: number): Contestant {
  const usual = usualEntry(key, table, place);
  const model = table.model ?? usual.model;
  return {
    key,
    name: table.name ?? usual.name,
    color: table.color ?? usual.color,
    cli: table.cli,
    model,
    modelName: table.model_name ?? (model === usual.model ? usual.modelName : model),
    reasoning: table.reasoning ?? usual.reasoning,
    executable: table.executable ?? null,
    command: table.command ?? [],
    mounts: table.mounts ?? [],
    env: table.env ?? [],
    venueKeyEnv: table.venue_key_env ?? null,
  };
}

function usualEntry(key: string, table: ContestantTable, place: number): Omit<RosterEntry, "key" | "cli"> {
  const own = { name: capitalised(key), color: roster.colors[place % roster.colors.length] as string };
  if (!isVendorCli(table.cli)) {
    const model = table.model ?? key;
    return {
      ...own,
      model,
      modelName: table.cli === "baseline" ? `${capitalised(model)} baseline` : model,
      reasoning: null,
    };
  }
  // Two contestants can share a CLI, so the vendor's name and colour go only with its own key.
  return { ...roster.vendors[table.cli], ...(Object.hasOwn(roster.vendors, key) ? {} : own) };
}
