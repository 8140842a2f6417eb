import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { Refusal } from "../../../src/contract/failure.js";
import { homeAt } from "../../../src/engine/base/home.js";
import { defaultSettings, loadSettings } from "../../../src/engine/config/load-settings.js";
import { baselineRoster } from "../../../src/engine/config/roster.js";
import { scratchDir } from "../../support/scratch.js";

const env = { HOME: "/home/op", KEPT: "from the environment" };

function load(toml, secrets?) {
  const home = homeAt(scratchDir());
  writeFileSync(home.configFile, toml);
  if (secrets !== undefined) writeFileSync(home.secretsFile, secrets);
  return { dir: home.dir, ...loadSettings(home, env) };
}

function refusalOf(toml, secrets?) {
  try {
    load(toml, secrets);
  } catch (error) {
    expect(error).toBeInstanceOf(Refusal);
    return error.message;
  }
  throw new Error("it was accepted");
}

test("an empty file means the methodology's rules, on paper and a private network, with nobody entered", () => {
  const { config } = load("");
  expect(config).toEqual(defaultSettings(env).config);
  expect(config).toMatchObject({ contestants: [], sandbox: { network: "private" } });
  expect(config).toMatchObject({ seasons: null, venue: { kind: "agentpit", orders: "paper" }, rules: { stake: 100 } });
});

test("a model other than the shipped one does not get a reasoning level that it may lack", () => {
  const { config } = load('contestants.codex = { cli = "codex", model = "gpt-6-luna" }');
  expect(config.contestants).toMatchObject([{ modelName: "GPT-6-Luna", reasoning: "max" }]);
});

test("the baselines play under their own names", () => {
  expect(baselineRoster.map(({ name, model }) => `${name} ${model}`)).toEqual([
    "Favourite favourite",
    "Longshot longshot",
    "Noisy noisy",
    "Coin coin",
  ]);
});

test("a missing file points to init", () => {
  expect(() => loadSettings(homeAt(scratchDir()), env)).toThrow(/pitboss\.toml does not exist.*pitboss init/);
});

test("paths start at the home, and a bare program is left for the PATH", () => {
  const { dir, config } = load(`
    venue = { kind = "replay", file = "games.jsonl" }
    contestants.mine = { cli = "command", command = ["agents/mine", "a/b"], mounts = ["agents", "~/models"] }
    contestants.claude = { cli = "claude", executable = "~/bin/claude" }
    publish = { dir = "site", command = ["./deploy.sh"] }
    alerts.command = ["notify-me"]
  `);
  expect(config).toMatchObject({
    venue: { file: join(dir, "games.jsonl") },
    contestants: [
      { command: [join(dir, "agents/mine"), "a/b"], mounts: [join(dir, "agents"), "/home/op/models"] },
      { executable: "/home/op/bin/claude" },
    ],
    publish: { dir: join(dir, "site"), command: ["./deploy.sh"] },
    alerts: { command: ["notify-me"] },
  });
});

test("a vendor contestant takes its CLI's default model, and another model goes by its id", () => {
  const { config } = load('[contestants.agy]\ncli = "gemini"\n[contestants.old]\ncli = "claude"\nmodel = "claude-4"');
  expect(config.contestants).toMatchObject([
    { name: "Gemini", model: "gemini-3.1-pro-preview", modelName: "Gemini 3.1 Pro" },
    { name: "Old", model: "claude-4", modelName: "claude-4", reasoning: "max" },
  ]);
});

test("a rule that the file leaves out has its standard value", () => {
  expect(load("[rules]\nstake = 100\nbet_seconds = 60").config.rules).toMatchObject({
    bet_seconds: 60,
    sweep_seconds: 900,
  });
});

test("live orders give each contestant a variable for its exchange key", () => {
  const { config } = load('venue.orders = "live"\n[contestants.my-coin]\ncli = "baseline"\nmodel = "coin"');
  expect(config.contestants[0].venueKeyEnv).toBe("AGENTPIT_KEY_MY_COIN");
});

test("a file as Windows saves it, with bare dates and other letter case, reads like a clean one", () => {
  const saved = load('\uFEFFseasons = [2026-10-09, "2027-01-01"]\r\n\r\n[venue]\r\nkind = "Polymarket"\r\n');
  expect(saved.config).toEqual(load('seasons = ["2026-10-09", "2027-01-01"]\nvenue.kind = "polymarket"').config);
  expect(saved.config.seasons).toEqual(["2026-10-09", "2027-01-01"]);
});

test.each([
  ["\n\nstake = = 1", /pitboss\.toml, line 3, column 9: this is not valid TOML/],
  ["[rules]\nbet_second = 1", /pitboss\.toml: rules\.bet_second is not a known key.*bet_seconds/],
  ["[contestant.a]", /contestant is not a known key.*contestants/],
  ['[contestants.a]\ncli = "claude"\nmodle = "x"', /contestants\.a\.modle .*model/],
  ['[venue]\nkind = "polymarket"\nclob = "x"', /venue\.clob .*nearest/],
  ["rules.stake = 0", /rules\.stake must be at least 1/],
  ['rules.stake = "100"', /rules\.stake must be a/],
  ['venue.kind = "kalshi"', /venue\.kind must be "agentpit" or/],
  ['venue.kind = "replay"', /venue\.file is missing/],
  ['venue = { kind = "polymarket", orders = "live" }', /venue\.orders can be "live" only/],
  ['venue.url = "ftp://127.0.0.1"', /venue\.url must be an http/],
  ["seasons = [2026-02-30]", /seasons\[0\] is not a day/],
  ['seasons = ["2026-02-30"]', /seasons\[0\] must be a date/],
  ["seasons = [2026-10-09T12:00:00Z]", /seasons\[0\] must be a date/],
  ["seasons = [2027-01-01, 2026-10-09]", /seasons must be in order/],
  ["[contestants]", /contestants names nobody/],
  ['[[contestants]]\ncli = "claude"', /contestants must be a set of keys/],
  ['contestants."../x".cli = "claude"', /used as a file name/],
  ['contestants.__proto__.cli = "claude"', /used as a file name/],
  ['contestants.crowd.cli = "claude"', /contestants\.crowd is a key that Pitboss uses/],
  ['contestants.duel1-old.cli = "claude"', /Pitboss uses/],
  ['contestants.a.cli = "command"', /contestants\.a\.command is needed/],
  ['contestants.a = { cli = "command", command = "run me" }', /command must be a list/],
  ['contestants.a = { cli = "claude", command = ["x"] }', /command does not apply/],
  ['contestants.a = { cli = "claude", model = "--help" }', /model may not start with a hyphen/],
  ['contestants.a.cli = "baseline"', /contestants\.a\.model must be a baseline's strategy: favourite/],
  ['contestants.a = { cli = "claude", env = ["AGENTPIT_KEY_B"] }', /an exchange key/],
  [
    'contestants.a = { cli = "claude", env = ["K"] }\ncontestants.b = { cli = "grok", venue_key_env = "K" }',
    /names K, an exchange key/,
  ],
  [
    'contestants.a = { cli = "claude", venue_key_env = "K" }\ncontestants.b = { cli = "grok", venue_key_env = "K" }',
    /its own account/,
  ],
  ['publish.command = ["x"]', /publish\.dir is needed/],
  ['publish.dir = "."', /publish\.dir holds the Pitboss home/],
  [`a = ${"[".repeat(5000)}`, /line 1/],
])("refuses %j", (toml, message) => {
  expect(refusalOf(toml)).toMatch(message);
});

describe("secrets", () => {
  test("lie over the environment, however they are written", () => {
    const text =
      "\uFEFF# keys\rexport A=one\r\n\r\nB = \"two words\" # note\r\nC='x#y'\r\nD=p#q==\r\nKEPT= # later\r\nHOME=/x";
    expect(load("", text).env).toEqual({ ...env, A: "one", B: "two words", C: "x#y", D: "p#q==", HOME: "/x" });
  });

  test.each([
    ["", "A=1\nsk-hunter2", /secrets\.env, line 2: expected NAME=value/],
    ["", 'A="sk-hunter2', /secrets\.env, line 1/],
    ["key = sk-hunter2", "", /line 1/],
    ['contestants.a = { cli = "claude", env = "sk-hunter2" }', "", /env must be a list of names/],
    ['contestants.a = { cli = "claude", env = ["KEY=sk-hunter2"] }', "", /belongs in secrets\.env/],
    ['contestants.a = { cli = "claude", venue_key_env = "sk-hunter2" }', "", /belongs in secrets\.env/],
    ['venue.url = "https://op:sk-hunter2@127.0.0.1"', "", /password/],
  ])("are not repeated when %j or %j is refused", (toml, secrets, cause) => {
    const message = refusalOf(toml, secrets);
    expect(message).toMatch(cause);
    expect(message).not.toContain("hunter2");
  });
});

describe("the sandbox's network", () => {
  test.each([
    ["", true],
    ["sandbox.hide_keys = false", false],
    ['sandbox.network = "shared"', false],
  ])("with %j, hiding keys is %s", (text, hideKeys) => {
    expect(load(text).config.sandbox.hideKeys).toBe(hideKeys);
  });

  const allowing = (entry) => `contestants.coin = { cli = "baseline", allow = ${entry} }`;

  test("`allow` takes addresses of both families and names, as a URL would spell them", () => {
    const [{ allow }] = load(allowing('["127.0.0.1:80", "[FD00:0::1]:8080", " Proxy.lan:3128"]')).config.contestants;
    expect(allow).toEqual([
      { host: "127.0.0.1", port: 80 },
      { host: "fd00::1", port: 8080 },
      { host: "proxy.lan", port: 3128 },
    ]);
  });

  test.each([
    "127.0.0.1",
    "11434",
    "http://127.0.0.1:11434",
    "a:0",
    "a:65536",
    "::1:80",
    "10.0.0.0/8:80",
    "1.2.3.999:80",
    "a\\nb:80",
  ])("%s is no server", (entry) =>
    expect(refusalOf(allowing(`["${entry}"]`))).toMatch(/contestants\.coin\.allow.*a host and a port/),
  );

  test.each([
    [allowing('"127.0.0.1:80"'), /allow.*must be a list/],
    [allowing('["0.0.0.0:11434"]'), /allow.*use 127\.0\.0\.1/],
    ['sandbox = { network = "shared", hide_keys = true }', /sandbox\.hide_keys.*only with network = "private"/],
    ['sandbox.network = "none"', /sandbox\.network.*private.*shared/],
  ])("%s is refused", (toml, message) => expect(refusalOf(toml)).toMatch(message));
});

describe("a value past a limit is refused in words that name the limit", () => {
  const several = (count, item) => Array.from({ length: count }, (_, index) => item(index));
  const contestant = (keys) => `contestants.a = { cli = "claude", ${keys} }`;
  const long = (length) => `"${"x".repeat(length)}"`;

  test.each([
    ["at most 64 items, not 65", contestant(`allow = [${several(65, (index) => `"a:${index + 1}"`)}]`)],
    ["at most 10000, not 10001", contestant("price = { input = 10001, output = 1 }")],
    ["at least 0, not -1", contestant("price = { input = 1, output = -1 }")],
    ["at most 100 characters", contestant(`name = ${long(101)}`)],
    ["up to 32 characters", contestant(`reasoning = ${long(33)}`)],
    ["up to 32", `contestants.${long(33)}.cli = "claude"`],
    ["more than 12", several(13, (index) => `contestants.a${index}.cli = "claude"`).join("\n")],
    ["at most 8", several(9, (index) => `[timestamps.a${index}]`).join("\n")],
    ["at most 1000000000", "budget.daily_usd = 1000000001"],
    ["at most 3600", "publish.timeout_seconds = 3601"],
    ["at most 5000 characters", `publish.disclosure = ${long(5001)}`],
    ["0 to 23", "alerts.digest_hour_utc = 24"],
    ["at most 500", "rules.sweep_markets = 501"],
    ["limit of 262144", `# ${long(262_144)}`],
  ])("%s", (words, toml) => expect(refusalOf(toml)).toContain(words));
});

describe("contestants' names", () => {
  const entered = (key: string, name?: string) =>
    `[contestants.${key}]\ncli = "baseline"\nmodel = "coin"\n${name ? `name = "${name}"` : ""}\n`;

  test.each([
    ["Good", " GOOD ", "contestants.ann"],
    ["Zo\u00eb", "Zoe\u0308", "contestants.ann"],
    [undefined, "ann", "contestants.ann"],
    ["Good", "the crowd", "the market's own row"],
  ])("%s and %s are refused", (first, second, holder) => {
    const message = refusalOf(entered("ann", first) + entered("bob", second));
    expect(message).toContain(`pitboss.toml: contestants.bob.name is also the name of ${holder}; choose another`);
  });

  test("a written name may not take a later contestant's default", () => {
    expect(refusalOf(entered("ann", "Bob") + entered("bob"))).toContain("is also the name of contestants.bob");
  });
});
