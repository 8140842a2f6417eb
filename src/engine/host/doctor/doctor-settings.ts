import type { Settings } from "../../config/config.js";
import { loadSettings, requireTablesOfPlay } from "../../config/load-settings.js";
import { peekAtPlayedRoster } from "../../store/played-roster.js";
import type { HomeOptions } from "../start/engine.js";
import { ifReadable } from "./trying.js";

export function settingsToExamine({ home, env }: HomeOptions): Settings {
  const playedRoster = ifReadable([], () => peekAtPlayedRoster(home));
  return requireTablesOfPlay(loadSettings(home, env, playedRoster));
}
