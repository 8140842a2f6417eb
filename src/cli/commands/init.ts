import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { Refusal } from "../../contract/failure.js";
import { shippedAuthorities } from "../../engine/config/authorities.js";
import { firstConfig, modelSourceWords } from "../../engine/config/first-config.js";
import { defaultSettings, loadSettings } from "../../engine/config/load-settings.js";
import { readSecrets } from "../../engine/config/read-secrets.js";
import { defaultRosterTables } from "../../engine/config/roster.js";
import { type Finding, surveyContestants } from "../../engine/host/doctor/survey.js";
import { withActions } from "../../engine/host/home-actions.js";
import type { Context } from "../context.js";
import { facts, paragraphs } from "../describe/layout.js";
import { describePlan } from "../describe/money.js";
import { report } from "../output.js";

const secretsTemplate = "# NAME=value, one to a line. A contestant gets only the names in its `env` in pitboss.toml.\n";

export async function init(context: Context): Promise<void> {
  const { home, env } = context;
  if (existsSync(home.configFile))
    throw new Refusal(
      `${home.configFile} exists, and init never overwrites. Edit it, or name another home with --home.`,
    );
  if (existsSync(home.storeFile))
    throw new Refusal(`${home.dir} already holds a rehearsal or a record. Name a new home with --home.`);

  mkdirSync(home.dir, { recursive: true, mode: 0o700 });
  const shipped = defaultSettings({ ...env, ...readSecrets(home.secretsFile) }, { contestants: defaultRosterTables });
  const contestants = await surveyContestants(shipped, home);
  writeFileSync(home.configFile, firstConfig(contestants), { flag: "wx" });
  const status = await withActions(context, (operations) => operations.pause()).catch((error: unknown) => {
    // The pause failed, and a home that is configured but not paused would start spending the vendors' quota.
    rmSync(home.configFile);
    throw error;
  });
  if (!existsSync(home.secretsFile)) writeFileSync(home.secretsFile, secretsTemplate, { flag: "wx", mode: 0o600 });

  const timestamps = loadSettings(home, env).config.timestamps.map(({ key, url }) => ({ key, url }));
  const authorities = timestamps.map(({ key, url }) => `${shippedAuthorities.get(key)?.name} (${url})`).join(" and ");
  report(context, { configFile: home.configFile, paused: true, contestants, timestamps, plan: status.plan }, () =>
    paragraphs(
      `Wrote ${home.configFile}. The home is in pre-season and paused, with orders on paper.`,
      facts(contestants.flatMap(describeFinding)),
      describePlan(status),
      `Timestamps are on: ${authorities} will get a hash of the record after each play. To stop that, remove their [timestamps] tables.`,
      facts([
        [
          "1.",
          "Edit the configuration, and set a budget. Install and sign in to each contestant's CLI, or remove its table.",
        ],
        [
          "2.",
          "`pitboss doctor` tries the sandbox, the venue, the timestamp authorities and one short turn of each CLI.",
        ],
        ["3.", "`pitboss resume`, then `pitboss`, starts play. From then on it spends your quota every day."],
      ]),
    ),
  );
}

function describeFinding(finding: Finding): [string, string][] {
  const { key, cli, path, credential, signInAdvice, model, reasoning, modelSource, whyShipped } = finding;
  const why = path && whyShipped ? ` ${whyShipped}` : "";
  return [
    [key, path ? `CLI found at ${path}` : `CLI not found: install \`${cli}\`, or give its path as \`executable\`.`],
    ["", credential ? `Login found: ${credential}` : `No login. ${signInAdvice}`],
    ["", `Model: ${model}, reasoning ${reasoning} (${modelSourceWords[modelSource]}).${why}`],
  ];
}
