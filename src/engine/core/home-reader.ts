import shippedChangelog from "../../../data/changelog.json" with { type: "json" };
import type { RosterEntry } from "../../contract/contestant.js";
import type { ChangelogEntry } from "../../contract/records.js";
import { type Prompts, type RuleBook, standardRules } from "../../contract/rules.js";
import { dayMs, hourMs } from "../../contract/units.js";
import type { Config } from "../config/config.js";
import { amendmentsBetween } from "../rules/amendments.js";
import type { Moment } from "../rules/caps.js";
import type { Store } from "../store/store.js";
import type { Clock } from "./clock.js";

const firstSeasonStart = "2026-10-09";

/** What it takes to read a home, with or without an engine. */
export interface Books {
  readonly store: Store;
  readonly clock: Clock;
  readonly config: Config;
  readonly shippedPrompts: Prompts;
}

/** The configuration's until the first round or sweep, and the store's from then on. */
export function ruleBookOf(books: Books): RuleBook {
  const stored = books.store.facts.get("ruleBook");
  // A rule that is newer than the home has its standard value.
  return stored ? { ...stored, rules: { ...standardRules, ...stored.rules } } : configuredRuleBook(books);
}

export function configuredRuleBook({ config, shippedPrompts }: Books): RuleBook {
  return { rules: config.rules, prompts: shippedPrompts, seasons: config.seasons ?? [firstSeasonStart] };
}

/** What the configuration asks for in vain. */
export function pendingAmendmentsOf(books: Books): string[] {
  const inForce = ruleBookOf(books);
  const configured = configuredRuleBook(books);
  const [had, wanted] = [inForce, configured].map(({ seasons }) => seasons.join(", ") || "none");
  const seasons = had === wanted ? [] : [`seasons: ${had} → ${wanted} (ignored: a date that has passed never changes)`];
  return [...amendmentsBetween(inForce, configured), ...seasons];
}

/** The slots need only a day of rounds, where the category cap needs its whole window. */
export function momentOf(books: Books, purpose: "slots" | "caps" = "caps"): Moment {
  const nowMs = books.clock.nowMs();
  const { rules } = ruleBookOf(books);
  const spanMs = purpose === "slots" ? dayMs : Math.max(dayMs, rules.category_window_hours * hourMs);
  return { nowMs, rules, recent: books.store.rounds.startedSince(nowMs - spanMs) };
}

/** When the last round or sweep started, or 0. */
export function lastPlayMs({ store }: Books): number {
  return Math.max(store.rounds.lastStartMs() ?? 0, store.sweeps.last()?.startedAtMs ?? 0);
}

export function isRehearsal(books: Books): boolean {
  return (books.store.facts.get("venueKind") ?? books.config.venue.kind) === "replay";
}

export function changelogOf(store: Store): ChangelogEntry[] {
  return [...shippedChangelog, ...store.history.changes()];
}

export function configuredRoster({ contestants }: Config): RosterEntry[] {
  return contestants.map(({ key, name, color, cli, model, modelName, reasoning }) => {
    return { key, name, color, cli, model, modelName, reasoning };
  });
}
