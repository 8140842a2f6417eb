import type { RosterEntry } from "../../contract/contestant.js";
import { type ChangelogEntry, duelKey } from "../../contract/records.js";
import { type Prompts, type RuleBook, standardRules } from "../../contract/rules.js";
import { dateOf, dayMs, hourMs } from "../../contract/units.js";
import { methodologyChangelog } from "../../record/facts/methodology-changelog.js";
import { amendmentsBetween } from "../../record/rules/amendments.js";
import type { CapState } from "../../record/rules/caps.js";
import { begunSeasons, rulesAreFrozen, seasonChangeOf } from "../../record/rules/seasons.js";
import { contestantNamed } from "../../text/nearest.js";
import { changeNotes } from "../../text/rules.js";
import type { Clock } from "../base/clock.js";
import type { Home } from "../base/home.js";
import type { Config } from "../config/config.js";
import type { Store } from "./store.js";

/** What a function needs in order to read a home, with or without an engine. */
export interface HomeReader {
  /** Absent if the store is in memory. */
  readonly home?: Home;
  readonly store: Store;
  readonly clock: Clock;
  readonly setup: { readonly config: Config };
  readonly shippedPrompts: Prompts;
}

/** The rules in force: the configuration's until the first round or sweep, and the store's from then on. */
export function ruleBookOf(reader: HomeReader): RuleBook {
  return storedRuleBook(reader.store) ?? configuredRuleBook(reader);
}

export function storedRuleBook(store: Store): RuleBook | null {
  const stored = store.ruleBooks.inForce();
  // A rule that is newer than the home has its standard value.
  return stored ? { ...stored, rules: { ...standardRules, ...stored.rules } } : null;
}

/** With no `seasons` in the file, a home is in pre-season, unless a season has already begun there. */
export function configuredRuleBook({ setup: { config }, shippedPrompts, store, clock }: HomeReader): RuleBook {
  const seasons = config.seasons ?? begunSeasons(store.ruleBooks.inForce()?.seasons ?? [], clock.nowMs());
  return { rules: config.rules, prompts: shippedPrompts, seasons };
}

/** What becomes of the configuration's seasons at that time. */
export function configuredSeasonChange(reader: HomeReader, nowMs: number): ReturnType<typeof seasonChangeOf> {
  return seasonChangeOf(ruleBookOf(reader).seasons, configuredRuleBook(reader).seasons, nowMs, lastPlayMs(reader));
}

/** Rule changes in the configuration that are not in force. One that `amend` would not adopt says why. */
export function pendingAmendmentsOf(reader: HomeReader): string[] {
  const inForce = ruleBookOf(reader);
  const isFrozen = rulesAreFrozen(inForce.seasons, reader.clock.nowMs());
  const note = isFrozen ? ` (${changeNotes.ignored}the rules are frozen from Season 2; undo the change)` : "";
  const changes = amendmentsBetween(inForce, configuredRuleBook(reader)).map((change) => change + note);
  return [...changes, ...pendingSeasonsOf(reader)];
}

/** How the configuration's seasons differ from those in force, and why. */
export function pendingSeasonsOf(reader: HomeReader): string[] {
  const nowMs = reader.clock.nowMs();
  const change = configuredSeasonChange(reader, nowMs);
  if (change === "none") return [];
  const [had, wanted] = [ruleBookOf(reader).seasons, configuredRuleBook(reader).seasons];
  const isFrozen = rulesAreFrozen(had, nowMs);
  const earliest = dateOf(Math.max(lastPlayMs(reader), isFrozen ? nowMs : 0) + dayMs);
  const past = begunSeasons(had, nowMs).length > 0 ? "a date that has passed never changes, and " : "";
  const effect = rulesAreFrozen(wanted, nowMs)
    ? "freezes every rule and prompt for good"
    : "makes play count from then on";
  const undo = had.every((date) => wanted.includes(date)) ? "remove the date" : "undo the change";
  const remedy = `${undo}, or use ${earliest} or later`;
  const note = {
    // An engine adopts these as it reads them, so this shows only while none runs.
    free: `${changeNotes.unrecorded}start the engine before a new date comes, or it will not take effect by itself`,
    amendment: `begins Season ${begunSeasons(wanted, nowMs).length} at once, which ${effect}; it lapses at the next play`,
    "too-late": `${changeNotes.ignored}from Season 2 a new season must be in the future; ${remedy}`,
    "rewrites-past": `${changeNotes.ignored}${past}a season must start after the last play; ${remedy}`,
  }[change];
  return [`seasons: ${had.join(", ") || "none"} → ${wanted.join(", ") || "none"} (${note})`];
}

/** What the caps are judged on. The slots need only a day of rounds, and the category cap its whole window. */
export function capStateOf(
  reader: HomeReader,
  purpose: "slots" | "caps" = "caps",
  nowMs: number = reader.clock.nowMs(),
): CapState {
  const { rules } = ruleBookOf(reader);
  const spanMs = purpose === "slots" ? dayMs : Math.max(dayMs, rules.category_window_hours * hourMs);
  return { nowMs, rules, recent: reader.store.rounds.startedSince(nowMs - spanMs) };
}

/** When the last round or sweep started, or 0. */
export function lastPlayMs({ store }: Pick<HomeReader, "store">): number {
  return Math.max(store.rounds.lastStartMs() ?? 0, store.sweeps.last()?.startedAtMs ?? 0);
}

export function isRehearsal(reader: HomeReader): boolean {
  return (reader.store.facts.get("venueKind") ?? reader.setup.config.venue.kind) === "replay";
}

export function changelogOf(store: Store): ChangelogEntry[] {
  return [...methodologyChangelog, ...store.history.changes()];
}

export function configuredRoster({ contestants }: Config): RosterEntry[] {
  return contestants.map(({ key, name, color, cli, model, modelName, reasoning }) => {
    return { key, name, color, cli, model, modelName, reasoning };
  });
}

/** The key of the contestant with that key or name, be it configured, retired or a duel's old side. */
export function agentKeyOf({ store, setup }: Pick<HomeReader, "store" | "setup">, typed: string): string {
  const oldSide = store.duels.all().find(({ id, date }) => date !== null && duelKey(id, "old") === typed.toLowerCase());
  if (oldSide) return duelKey(oldSide.id, "old");
  return contestantNamed(typed, [...setup.config.contestants, ...store.roster.everyone()]).key;
}

/** A restored home that has not taken over. The home that it came from may still run, so it must not speak for it. */
export function isRestoredCopy({ store }: Pick<HomeReader, "store">): boolean {
  return store.facts.get("restoredCopy") !== null;
}
