import { existsSync } from "node:fs";
import { homedir } from "node:os";
import type { RosterEntry } from "../../contract/contestant.js";
import { Refusal } from "../../contract/failure.js";
import type { Environment } from "../base/environment.js";
import type { Home } from "../base/home.js";
import { parseOrExplain } from "../base/input/explain-issue.js";
import { completeConfig } from "./complete-config.js";
import type { Settings } from "./config.js";
import { configFileSchema } from "./config-file.js";
import { exposureIn } from "./exposure.js";
import { readSecrets } from "./read-secrets.js";
import { readToml } from "./read-toml.js";

/**
 * Reads `pitboss.toml` and `secrets.env`. A wrong file is a Refusal that names the line or key. A caller that runs or
 * shows the contestants gives the home's `playedRosterOf`, which supplies the models that the file leaves out.
 */
export function loadSettings(home: Home, env: Environment, playedRoster: RosterEntry[] = []): Settings {
  if (!existsSync(home.configFile)) {
    throw new Refusal(
      `${home.configFile} does not exist. Run \`pitboss init\` to write it, or name another home with --home.`,
    );
  }
  const { text, table } = readToml(home.configFile);
  const parsed = parseOrExplain(configFileSchema, table);
  if (!parsed.ok) throw new Refusal(`${home.configFile}: ${parsed.problem.text}.`);

  const origins = { homeDir: home.dir, userDir: env.HOME ?? homedir() };
  const config = completeConfig(parsed.value, origins, playedRoster);
  const exposure = exposureIn(config, home);
  if (exposure) throw new Refusal(`${home.configFile}: ${exposure}.`);
  const secrets = readSecrets(home.secretsFile);
  const file = { text, tables: Object.keys(table) };
  return { config, file, env: { ...env, ...secrets }, secretNames: Object.keys(secrets) };
}

/** Only a rehearsal may leave these tables out, since no default could safely choose whom to pay or where to bet. */
export function requireTablesOfPlay(settings: Settings): Settings {
  const fault = missingTablesWords(settings);
  if (fault) throw new Refusal(fault);
  return settings;
}

export function missingTablesWords({ file }: Settings): string {
  const faults = {
    contestants:
      'pitboss.toml has no [contestants] table. Write one for each, such as [contestants.claude] with cli = "claude".',
    venue: "pitboss.toml has no [venue] table. Write one: an empty [venue] means Agentpit.",
  };
  return Object.entries(faults)
    .flatMap(([table, words]) => (file.tables.includes(table) ? [] : words))
    .join(" ");
}

/** What a `pitboss.toml` with only those tables means. */
export function defaultSettings(env: Environment, tables: object = {}): Settings {
  // The defaults contain no paths, so these folders are never used.
  return {
    config: completeConfig(configFileSchema.parse(tables), { homeDir: "/", userDir: "/" }, []),
    file: { text: "", tables: [] },
    env,
    secretNames: [],
  };
}
