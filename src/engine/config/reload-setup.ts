import { isDeepStrictEqual } from "node:util";
import type { RosterEntry } from "../../contract/contestant.js";
import { messageOf, Refusal } from "../../contract/failure.js";
import { dateOf, dayMs } from "../../contract/units.js";
import type { House, Setup } from "../core/context.js";
import { configuredRoster, configuredRuleBook, lastPlayMs, ruleBookOf } from "../core/home-reader.js";
import { closeIncident, openIncident } from "../core/incidents.js";
import { reviseSeasons } from "../rules/seasons.js";
import type { Store } from "../store/store.js";
import type { Config } from "./config.js";

/** Reads the configuration again. A wrong one is an incident, and is returned; the last good one stays in force. */
export function reloadSetup(house: House): string | null {
  let setup: Setup;
  try {
    setup = house.readSetup();
    refuseAnotherVenue(house.store, setup.config);
  } catch (error) {
    openIncident(house, "configuration", {
      cause: "operator",
      title: "The configuration cannot be used",
      what: "A change to the configuration could not be read. The last good one stayed in force.",
      fix: "It ends when the file is corrected.",
      evidence: messageOf(error),
    });
    return messageOf(error);
  }
  if (!isDeepStrictEqual(setup.config, house.config)) {
    house.feed.forget();
    house.live.changed();
  }
  house.setup = setup;
  adoptConfig(house);
  return null;
}

/** Results are found by the venue's own ids, and a rehearsal must never mix with the real record. */
export function refuseAnotherVenue(store: Store, { venue }: Config): void {
  const played = store.facts.get("venueKind");
  if (played === null || played === venue.kind) return;
  throw new Refusal(`This home has played on ${played}, so venue.kind cannot become ${venue.kind}. Use a new home.`);
}

/** Takes over what needs no amendment: the roster, and seasons that have not begun. */
export function adoptConfig(house: House): void {
  adoptRoster(house);
  adoptSeasons(house);
  closeIncident(house, "configuration");
}

/** From a home's first play, its rules are the store's. */
export function pinRuleBook(house: House): void {
  const { facts } = house.store;
  if (facts.get("ruleBook")) return;
  facts.set("ruleBook", ruleBookOf(house));
  facts.set("venueKind", house.config.venue.kind);
  facts.set("sweepsAccountedThrough", dateOf(house.clock.nowMs() - dayMs));
}

function adoptRoster(house: House): void {
  const { store } = house;
  const before = store.roster.current();
  const after = configuredRoster(house.config);
  if (isDeepStrictEqual(before, after)) return;
  house.commit(() => {
    store.roster.replace(after);
    if (!store.facts.get("ruleBook")) return;
    for (const key of new Set([...before, ...after].map((entry) => entry.key))) {
      const [was, is] = [before, after].map((roster) => roster.find((entry) => entry.key === key));
      if (describe(was) === describe(is)) continue;
      logChange(house, "roster", `Contestant ${key}: ${describe(was)} → ${describe(is)}.`);
      if (was?.model !== is?.model || was?.cli !== is?.cli) requeueDuels(house, key, was, is);
    }
  });
}

/** A new model meets the one that last played, where one CLI can run both. */
function requeueDuels({ store }: House, key: string, was?: RosterEntry, is?: RosterEntry): void {
  const waiting = store.duels.on(null).filter((duel) => duel.agent === key);
  for (const duel of waiting) store.duels.withdraw(duel.id);
  if (!was || !is || was.cli !== is.cli || is.cli === "command") return;
  const oldModels = waiting.length > 0 ? waiting.map((duel) => duel.oldModel) : [was.model];
  for (const oldModel of oldModels.filter((model) => model !== is.model)) {
    store.duels.queue({ agent: key, name: is.name, oldModel, newModel: is.model });
  }
}

function adoptSeasons(house: House): void {
  const { store, clock } = house;
  if (!store.facts.get("ruleBook")) return;
  const inForce = ruleBookOf(house);
  const seasons = reviseSeasons(inForce.seasons, configuredRuleBook(house).seasons, clock.nowMs(), lastPlayMs(house));
  if (isDeepStrictEqual(seasons, inForce.seasons)) return;
  house.commit(() => {
    store.facts.set("ruleBook", { ...inForce, seasons });
    logChange(house, "seasons", `Seasons start on: ${seasons.join(", ") || "no date yet"}.`);
  });
}

function logChange(house: House, action: string, change: string): void {
  house.store.history.addChange({ date: dateOf(house.clock.nowMs()), change, reason: null });
  house.audit("operator", action, change);
}

function describe(entry: RosterEntry | undefined): string {
  if (!entry) return "not entered";
  return `${entry.name} (${[entry.cli, entry.model, entry.reasoning].filter(Boolean).join(", ")})`;
}
