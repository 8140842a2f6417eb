import { existsSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { isVendorCli, type RosterEntry } from "../../../contract/contestant.js";
import { dateOf } from "../../../contract/units.js";
import type { Environment } from "../../base/environment.js";
import type { Home } from "../../base/home.js";
import { packagePath } from "../../base/installation.js";
import { isWithin, realPathOf } from "../../base/paths.js";
import { noAlerts, type Settings } from "../../config/config.js";
import { defaultSettings, loadSettings } from "../../config/load-settings.js";
import { baselineRoster } from "../../config/roster.js";
import type { RehearsalFact } from "../../store/facts.js";

interface RehearsalTerms {
  /** The home that keeps the rehearsal's results. */
  home: Home;
  spendQuota: boolean;
  /** The settings come from another home, so the rehearsal must not publish to its site or send its alerts. */
  isBorrowed: boolean;
}

/** The home's settings, or the defaults if it has no configuration. */
export function settingsToRehearse(configHome: Home, env: Environment, playedRoster: RosterEntry[] = []): Settings {
  return existsSync(configHome.configFile) ? loadSettings(configHome, env, playedRoster) : defaultSettings(env);
}

/** A replay file's path as the store keeps it: relative to the home if it is inside, so that the home can be moved. */
export function storedPathOf(replayFile: string, home: Home): string {
  const [homeDir, file] = [realPathOf(home.dir), join(realPathOf(dirname(replayFile)), basename(replayFile))];
  return isWithin(homeDir, file) ? relative(homeDir, file) : replayFile;
}

/** The absolute path of the replay file that the store names. Null names the file that ships. */
export function replayFileOf(storedPath: string | null, home: Home): string {
  return storedPath === null ? packagePath("data/rehearsal.jsonl") : resolve(home.dir, storedPath);
}

/** Adapts settings to a rehearsal. If they name a real venue, only their contestants and rules are kept. */
export function asRehearsal(
  { config, ...unchanged }: Settings,
  rehearsal: RehearsalFact,
  { home, spendQuota, isBorrowed }: RehearsalTerms,
): Settings {
  const isReplay = config.venue.kind === "replay";
  const mayReachOut = isReplay && !isBorrowed;
  const contestants = config.contestants.filter(({ cli }) => spendQuota || !isVendorCli(cli));
  return {
    ...unchanged,
    config: {
      ...config,
      venue: { kind: "replay", file: replayFileOf(rehearsal.marketsFile, home), orders: "paper" },
      seasons: (isReplay ? config.seasons : null) ?? [dateOf(rehearsal.firstDayMs)],
      contestants: contestants.length > 0 ? contestants : baselineRoster,
      publish: mayReachOut ? config.publish : { ...config.publish, dir: null, command: null },
      // A rehearsal's clock skips, so a stamp would say nothing of it.
      timestamps: [],
      // Baselines use no network, so their rehearsal does not need pasta.
      sandbox: contestants.every(({ cli }) => cli === "baseline")
        ? { network: "shared", hideKeys: false }
        : config.sandbox,
      alerts: mayReachOut ? config.alerts : noAlerts,
    },
  };
}
