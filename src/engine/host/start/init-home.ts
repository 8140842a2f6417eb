import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { Refusal } from "../../../contract/failure.js";
import type { Status } from "../../../contract/status.js";
import { findOnPath } from "../../../sandbox/find-program.js";
import { shippedAuthorities } from "../../config/authorities.js";
import { firstConfig } from "../../config/first-config.js";
import { defaultSettings, loadSettings } from "../../config/load-settings.js";
import { readSecrets } from "../../config/read-secrets.js";
import { defaultRosterTables } from "../../config/roster.js";
import { requireOwner } from "../../store/lock.js";
import type { Finding } from "../doctor/survey.js";
import { surveyContestants } from "../doctor/survey.js";
import { withActions } from "../home-actions.js";
import type { HomeOptions } from "./engine.js";

const secretsTemplate = "# NAME=value, one to a line. A contestant gets only the names in its `env` in pitboss.toml.\n";

export interface NewHome {
  contestants: Finding[];
  authorities: { key: string; url: string; name: string }[];
  /** Whether this machine has the program that a private network needs. */
  hasPasta: boolean;
  status: Status;
}

/** Writes a new home's files, and pauses it. */
export async function initHome(options: HomeOptions): Promise<NewHome> {
  const { home, env } = options;
  if (existsSync(home.configFile))
    throw new Refusal(
      `${home.configFile} exists, and init never overwrites. Edit it, or name another home with --home.`,
    );
  if (existsSync(home.storeFile))
    throw new Refusal(`${home.dir} already holds a rehearsal or a record. Name a new home with --home.`);

  requireOwner(home);
  mkdirSync(home.dir, { recursive: true, mode: 0o700 });
  const shipped = defaultSettings({ ...env, ...readSecrets(home.secretsFile) }, { contestants: defaultRosterTables });
  const contestants = await surveyContestants(shipped, home);
  writeFileSync(home.configFile, firstConfig(contestants), { flag: "wx" });
  const status = await withActions(options, (operations) => operations.pause()).catch((error: unknown) => {
    // The pause failed, and a home that is configured but not paused would start spending the vendors' quota.
    rmSync(home.configFile);
    throw error;
  });
  if (!existsSync(home.secretsFile)) writeFileSync(home.secretsFile, secretsTemplate, { flag: "wx", mode: 0o600 });

  const authorities = loadSettings(home, env).config.timestamps.map(({ key, url }) => {
    return { key, url, name: shippedAuthorities.get(key)?.name ?? key };
  });
  return { contestants, authorities, hasPasta: findOnPath("pasta", env.PATH) !== null, status };
}
