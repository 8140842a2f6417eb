import type { RosterEntry } from "../../contract/contestant.js";
import type { Home } from "../base/home.js";
import { withPeekAtStore } from "./peek.js";
import type { Store } from "./store.js";

/** The contestants that a home has played with, as they last stood. Before its first round or sweep there are none. */
export function playedRosterOf(store: Store): RosterEntry[] {
  return store.ruleBooks.inForce() ? store.roster.everyone() : [];
}

/** The same, for a caller that does not have the home's store open. */
export function peekAtPlayedRoster(home: Home): RosterEntry[] {
  return withPeekAtStore(home, playedRosterOf);
}
