import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { vendorClis } from "../../../src/contract/contestant.js";
import { homeAt } from "../../../src/engine/base/home.js";
import { packagePath } from "../../../src/engine/base/installation.js";
import { defaultSettings, loadSettings } from "../../../src/engine/config/load-settings.js";
import { defaultRosterTables } from "../../../src/engine/config/roster.js";
import { scratchDir } from "../../support/scratch.js";

const template = readFileSync(packagePath("data/pitboss.toml"), "utf8");

function load(toml) {
  const home = homeAt(scratchDir());
  writeFileSync(home.configFile, toml);
  return loadSettings(home, {}).config;
}

test("the template means the defaults, in pre-season, and with what is new turned on", () => {
  const timestamps = [
    { key: "digicert", url: "http://timestamp.digicert.com", root: null },
    { key: "sectigo", url: "http://timestamp.sectigo.com", root: null },
  ];
  const { config } = defaultSettings({}, { contestants: defaultRosterTables });
  const [publish, alerts] = [
    { ...config.publish, pages: true },
    { ...config.alerts, minSeverity: "warning" },
  ];
  expect(load(template)).toEqual({
    ...config,
    seasons: [],
    timestamps,
    publish,
    alerts,
    sandbox: { network: "private", hideKeys: true },
  });
  expect(defaultSettings({}).config.timestamps).toEqual([]);
});

test("the manual gives each vendor's shipped model", () => {
  const manual = readFileSync(packagePath("docs/configuration.md"), "utf8");
  for (const cli of vendorClis) {
    const [{ model, modelName, reasoning }] = load(`contestants.one.cli = "${cli}"`).contestants;
    expect(manual).toContain(`| \`${cli}\` | \`${model}\` | ${modelName} | \`${reasoning}\` |`);
  }
});

test("every example in the template is valid once it is uncommented", () => {
  const config = load(template.replace(/^# (\[contestants|\w+ = )/gm, "$1"));
  expect(config.contestants.map(({ key }) => key)).toEqual(["claude", "codex", "agy", "grok", "mine", "favourite"]);
  expect(config.alerts.command).toEqual(["notify-me"]);
});
