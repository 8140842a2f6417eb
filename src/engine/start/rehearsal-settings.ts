import { existsSync } from "node:fs";
import { isVendorCli } from "../../contract/contestant.js";
import { dateOf } from "../../contract/units.js";
import type { Environment, Settings } from "../config/config.js";
import { defaultSettings, loadSettings } from "../config/load-settings.js";
import { baselineRoster } from "../config/roster.js";
import type { Home } from "../core/home.js";
import { packagePath } from "../core/installation.js";
import type { RehearsalFact } from "../store/facts.js";

interface Terms {
  spendQuota: boolean;
  /** The settings are another home's, so its site and its alerts are not this rehearsal's to use. */
  isBorrowed: boolean;
}

/** A rehearsal needs no configuration. */
export function settingsToRehearse(configHome: Home, env: Environment): Settings {
  return existsSync(configHome.configFile) ? loadSettings(configHome, env) : defaultSettings(env);
}

export function replayFileOf(marketsFile: string | null): string {
  return marketsFile ?? packagePath("data/rehearsal.jsonl");
}

/** The settings as a rehearsal plays them. From a real venue's it takes only contestants and rules. */
export function asRehearsal(
  { config, file, env }: Settings,
  rehearsal: RehearsalFact,
  { spendQuota, isBorrowed }: Terms,
): Settings {
  const isReplay = config.venue.kind === "replay";
  const mayReachOut = isReplay && !isBorrowed;
  const contestants = config.contestants.filter(({ cli }) => spendQuota || !isVendorCli(cli));
  return {
    env,
    file,
    config: {
      ...config,
      venue: { kind: "replay", file: replayFileOf(rehearsal.marketsFile), orders: "paper" },
      seasons: (isReplay ? config.seasons : null) ?? [dateOf(rehearsal.firstDayMs)],
      contestants: contestants.length > 0 ? contestants : baselineRoster,
      publish: mayReachOut ? config.publish : { ...config.publish, dir: null, command: null },
      alerts: mayReachOut ? config.alerts : { command: null },
    },
  };
}
