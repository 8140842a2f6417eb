import { existsSync } from "node:fs";
import { loadSettings } from "../../config/load-settings.js";
import { withReports } from "../home-reports.js";
import type { HomeOptions } from "./engine.js";

/** Whether a rehearsal must keep its results out of the home. */
export async function isForRealVenue(options: HomeOptions): Promise<boolean> {
  const { home, env } = options;
  if (!existsSync(home.configFile) || loadSettings(home, env).config.venue.kind === "replay") return false;
  if (loadSettings(home, env).file.tables.includes("venue")) return true;
  // A configuration with no [venue] may be that of an older real home, so its past use decides.
  return existsSync(home.storeFile) && (await withReports(options, (reports) => reports.status())).mode !== "rehearsal";
}
