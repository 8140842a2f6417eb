import roster from "../../../data/roster.json" with { type: "json" };
import type { Rates } from "../../contract/contestant.js";
import {
  baselineStrategies,
  type Cli,
  type Contestant,
  isVendorCli,
  type RosterEntry,
  type VendorCli,
} from "../../contract/contestant.js";
import { capitalised } from "../../text/format.js";
import type { ContestantTable } from "./contestant-table.js";

/** The methodology's contestants, as if each had a table that named only its CLI. */
export const defaultRosterTables: Record<string, { cli: string }> = Object.fromEntries(
  roster.default.map((key) => [key, { cli: key }]),
);

export const baselineRoster: Contestant[] = baselineStrategies.map((strategy, place) =>
  contestantOf(strategy, { cli: "baseline", model: strategy }, place),
);

/**
 * Fills in what a `[contestants.KEY]` table leaves out. Paths stay as written. A vendor's contestant that has played
 * keeps its model and reasoning, because the shipped ones change between releases.
 */
export function contestantOf(
  key: string,
  table: ContestantTable,
  place: number,
  playedRoster: RosterEntry[] = [],
): Contestant {
  const played = playedRoster.find((entry) => entry.key === key && entry.cli === table.cli && isVendorCli(entry.cli));
  const usual = usualEntry(key, table.cli, table.model ?? played?.model, place);
  const { model } = usual;
  const { price, helper_prices = {} } = table;
  const helpers = Object.entries(helper_prices).map(([id, rates]) => ({ model: id, ...ratesOf(rates) }));
  return {
    key,
    name: table.name ?? usual.name,
    color: table.color ?? usual.color,
    cli: table.cli,
    model,
    modelName: table.model_name ?? (played?.model === model ? played : usual).modelName,
    reasoning: table.reasoning ?? played?.reasoning ?? usual.reasoning,
    executable: table.executable ?? null,
    command: table.command ?? [],
    mounts: table.mounts ?? [],
    allow: table.allow ?? [],
    env: table.env ?? [],
    venueKeyEnv: table.venue_key_env ?? null,
    price: price ? { ...ratesOf(price), ...(helpers.length > 0 && { helpers }) } : null,
  };
}

function ratesOf({ input, cached_input, cache_write, output }: NonNullable<ContestantTable["price"]>): Rates {
  return { input, cachedInput: cached_input ?? input, cacheWrite: cache_write, output };
}

/** The shipped model that has replaced a contestant's, or null if its model was never a shipped one. */
export function successorOf({ cli, model }: RosterEntry): string | null {
  return isVendorCli(cli) && supersededEntry(cli, model) ? roster.vendors[cli].model : null;
}

function supersededEntry(cli: VendorCli, model: string): Pick<RosterEntry, "model" | "modelName"> | undefined {
  return roster.vendors[cli].superseded.find((entry) => entry.model === model);
}

function usualEntry(
  key: string,
  cli: Cli,
  chosenModel: string | undefined,
  place: number,
): Omit<RosterEntry, "key" | "cli"> {
  const own = { name: capitalised(key), color: roster.colors[place % roster.colors.length] as string };
  if (!isVendorCli(cli)) {
    const model = chosenModel ?? key;
    return {
      ...own,
      model,
      modelName: cli === "baseline" ? `${capitalised(model)} baseline` : model,
      reasoning: null,
    };
  }
  const shipped = roster.vendors[cli];
  // Two contestants can share a CLI, so the vendor's name and colour go only with its own key.
  const entry = { ...shipped, ...(Object.hasOwn(roster.vendors, key) ? {} : own) };
  if (chosenModel === undefined || chosenModel === shipped.model) return entry;
  const modelName = supersededEntry(cli, chosenModel)?.modelName ?? chosenModel;
  return { ...entry, model: chosenModel, modelName, reasoning: shipped.otherModelsReasoning };
}
