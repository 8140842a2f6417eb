import { Refusal } from "../../../contract/failure.js";
import { dayMs, startOfDayMs } from "../../../contract/units.js";
import { type Clock, systemClock } from "../../base/clock.js";
import type { Settings } from "../../config/config.js";
import { loadSettings, requireTablesOfPlay } from "../../config/load-settings.js";
import type { RehearsalFact } from "../../store/facts.js";
import { peekAtPlayedRoster, playedRosterOf } from "../../store/played-roster.js";
import type { Store } from "../../store/store.js";
import { venueFor } from "../../venues/open-venue.js";
import { readReplayFile } from "../../venues/replay/replay-file.js";
import { ReplayVenue } from "../../venues/replay/replay-venue.js";
import type { EngineOptions } from "./engine.js";
import { asRehearsal, replayFileOf, settingsToRehearse, storedPathOf } from "./rehearsal-settings.js";
import { skippingClock } from "./skipping-clock.js";

const defaultSeed = 1;

/** How a home is to be run: on the system clock, or as a rehearsal on a clock that skips. */
export interface StartPlan {
  clock: Clock;
  settings: Settings;
  readSettings(): Settings;
  venueFor: typeof venueFor;
  rehearsal: RehearsalFact | null;
  playEndsAtMs: number;
}

/** Reads and checks every file that a start depends on. It writes nothing. */
export function planStart(options: EngineOptions, store: Store): StartPlan {
  return options.rehearsal || store.facts.get("rehearsal")
    ? planRehearsal(options, store)
    : planRealPlay(options, store);
}

function planRealPlay({ home, env }: EngineOptions, store: Store): StartPlan {
  const readSettings = (): Settings => requireTablesOfPlay(loadSettings(home, env, playedRosterOf(store)));

  const settings = readSettings();
  venueFor(settings, systemClock.nowMs);
  return { clock: systemClock, settings, readSettings, venueFor, rehearsal: null, playEndsAtMs: Infinity };
}

function planRehearsal({ home, env, rehearsal: asked }: EngineOptions, store: Store): StartPlan {
  const before = store.facts.get("rehearsal");
  if (!before && store.ruleBooks.inForce()) {
    throw new Refusal(`${home.dir} has played on the real clock, so it cannot rehearse. Name a new home with --home.`);
  }
  if (asked && !asked.watched && store.facts.get("paused")) {
    throw new Refusal(`${home.dir} is paused, so nothing would be played. Run \`pitboss resume\` first.`);
  }
  const configHome = asked?.configHome ?? home;
  const terms = { home, spendQuota: asked?.spendQuota ?? false, isBorrowed: configHome.dir !== home.dir };
  // The borrowed home's models matter only if its vendors' CLIs play.
  const borrowedRoster = terms.isBorrowed && terms.spendQuota ? peekAtPlayedRoster(configHome) : [];
  const readOwn = (): Settings => settingsToRehearse(configHome, env, [...playedRosterOf(store), ...borrowedRoster]);
  const { config } = readOwn();
  const chosenFile =
    asked?.marketsFile ??
    (before?.marketsFile ? replayFileOf(before.marketsFile, home) : null) ??
    (config.venue.kind === "replay" ? config.venue.file : null);
  const markets = readReplayFile(chosenFile ?? replayFileOf(null, home));
  const marketsFile = chosenFile && storedPathOf(chosenFile, home);
  const firstOpenMs = markets.reduce((first, { opensAtMs }) => Math.min(first, opensAtMs), Infinity);
  const lastCloseMs = markets.reduce((last, { closesAtMs }) => Math.max(last, closesAtMs), 0);

  const firstDayMs = before?.firstDayMs ?? startOfDayMs(firstOpenMs);
  const rehearsal = { marketsFile, seed: asked?.seed ?? before?.seed ?? defaultSeed, firstDayMs };
  const clock = skippingClock(store.facts.get("rehearsalClockMs") ?? firstOpenMs);
  const venue = new ReplayVenue(markets, clock.nowMs);
  const readSettings = (): Settings => asRehearsal(readOwn(), rehearsal, terms);
  const playEndsAtMs = Math.min(lastCloseMs, firstDayMs + (asked?.days ?? Infinity) * dayMs);
  return { clock, settings: readSettings(), readSettings, venueFor: () => venue, rehearsal, playEndsAtMs };
}
