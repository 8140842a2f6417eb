import { wordedChange } from "../../../record/codes/change-codes.js";
import { rosterChanges } from "../../../record/rules/roster-changes.js";
import type { Environment } from "../../base/environment.js";
import type { Home } from "../../base/home.js";
import { loadSettings } from "../../config/load-settings.js";
import { configuredRoster } from "../../store/home-reader.js";
import { withPeekAtStore } from "../../store/peek.js";
import { playedRosterOf } from "../../store/played-roster.js";

/** What the next engine would change in public, going by a `pitboss.toml` that is older than the record. */
export function staleConfigChanges(home: Home, env: Environment): string[] {
  try {
    return withPeekAtStore(home, (store) => {
      const { config } = loadSettings(home, env, playedRosterOf(store));
      const seasons = store.ruleBooks.inForce()?.seasons;
      const areSeasonsStale = seasons && config.seasons && seasons.join() !== config.seasons.join();
      return [
        ...rosterChanges(store.roster.current(), configuredRoster(config)).map((each) => wordedChange(each).change),
        ...(areSeasonsStale
          ? [`Seasons: ${seasons.join(", ") || "none"} → ${config.seasons?.join(", ") || "none"}.`]
          : []),
      ];
    });
  } catch {
    // No engine starts on a configuration that cannot be read.
    return [];
  }
}
