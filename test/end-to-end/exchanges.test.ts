import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import type { Incident, Round, Sweep } from "../../src/contract/records.js";
import type { Standings } from "../../src/contract/standings.js";
import { pitboss } from "../support/pitboss.js";
import { scratchDir } from "../support/scratch.js";
import { outOfGas } from "../support/servers/agentpit-account.js";
import { AgentpitServer } from "../support/servers/agentpit-server.js";
import { exchangeMarket, resolve } from "../support/servers/exchange-market.js";
import type { Mishap } from "../support/servers/loopback-server.js";
import { PolymarketServer } from "../support/servers/polymarket-server.js";
import { serving } from "../support/venues.js";

const forecasts = [1, 2].map((id) => ({ id, probabilities: { Owls: 0.75, Foxes: 0.25 } }));
/** Prints its environment, and backs the Owls in a round or, where `bench` refuses, in a sweep. */
const script = `env; bench history && bench bet --outcome Owls --confidence 0.7 --rationale r || echo '${JSON.stringify({ forecasts })}'`;

/** 100 shares at 62¢ and 58.461538 at 65¢, rounded down. */
const wholeFill = { sharesMicros: 158_461_538, costMicros: 99_999_999 };
const keyOf = (agent: string) => `dummy-exchange-key-of-${agent}`;

/** Markets that the rules keep out of every round and sweep. */
const ineligible = () => [
  exchangeMarket(11, { bids: [], asks: [], volume: 9000 }),
  exchangeMarket(12, { question: "Will Freedonia strike Sylvania by Friday?", category: "Politics", volume: 9000 }),
  exchangeMarket(13, { fields: { outcomes: "{" } }),
];

function homeOn(venue: Record<string, string>, agents: string[]) {
  const home = scratchDir();
  const settings = [
    'seasons = ["2020-01-01"]',
    'sandbox.network = "shared"',
    ...Object.entries(venue).map(([key, value]) => `venue.${key} = "${value}"`),
    "rules = { spread_slots = false, sweep_hour_utc = 0, high_stakes_friday = false, bet_seconds = 90 }",
    ...agents.map(
      (key) => `contestants.${key} = { cli = "command", command = ${JSON.stringify(["/bin/sh", "-c", script])} }`,
    ),
  ];
  const secrets = agents.map((agent) => `AGENTPIT_KEY_${agent.toUpperCase()}=${keyOf(agent)}\n`);
  writeFileSync(join(home, "pitboss.toml"), settings.join("\n"));
  writeFileSync(join(home, "secrets.env"), secrets.join(""), { mode: 0o600 });

  const command = (...args: string[]) => pitboss([...args, "--home", home]);
  const report = async <T>(name: string): Promise<T> => JSON.parse(String((await command(name, "--json")).stdout));
  const rounds = async () => (await report<Round[]>("rounds")).reverse();

  /** Runs the engine until the condition holds. It looks for results when it starts, so a restart saves the wait. */
  async function runUntil(condition: () => unknown, signal: NodeJS.Signals = "SIGTERM") {
    const engine = command("run");
    onTestFinished(() => void engine.kill("SIGKILL"));
    const waited = await vi.waitUntil(condition, { timeout: 90_000, interval: 300 }).catch(() => false);
    engine.kill(waited ? signal : "SIGKILL");
    const { stdout, stderr } = await engine;
    expect(waited, `${stdout}\n${stderr}`).toBeTruthy();
    expect(`${stdout}${stderr}`).not.toContain(keyOf(""));
  }

  const allAre = (count: number, state: Round["state"]) => async () =>
    (await rounds()).filter((round) => round.state === state).length === count;
  const isSealed = async () => (await report<Sweep[]>("sweeps")).some(({ seal }) => seal);
  const playAll = (count: number) => runUntil(async () => (await allAre(count, "awaiting_resolution")()) && isSealed());

  /** Exports, and checks the export against the exchange that the home's own file names. */
  async function venueFindings() {
    const site = scratchDir();
    await command("export", "--out", site);
    const { stdout, stderr } = await command("verify", site, "--venue", join(home, "pitboss.toml"), "--json");
    expect(stderr).toBe("");
    const { discrepancies, since } = JSON.parse(String(stdout));
    return [...discrepancies, ...since];
  }
  return { home, command, report, rounds, runUntil, allAre, playAll, venueFindings };
}

async function agentpitHome(orders: string, agents: string[], ...others: ReturnType<typeof exchangeMarket>[]) {
  const market = exchangeMarket(1);
  const server = new AgentpitServer([market, ...others]);
  const accounts = agents.map((agent) => server.addAccount(keyOf(agent)));
  const { url } = await serving(server.http);
  return { market, server, accounts, ...homeOn({ kind: "agentpit", url, orders }, agents) };
}

test("plays Agentpit on paper, from the scan to a 50/50 result, without a key", async () => {
  const house = await agentpitHome("paper", ["owl"], ...ineligible());
  await house.playAll(1);
  resolve(house.market, null);
  expect(await house.venueFindings()).toEqual([expect.stringMatching(/^market "1": split/)]);
  await house.runUntil(house.allAre(1, "resolved"));
  expect(await house.venueFindings()).toEqual([]);

  const score = { payoutMicros: 79_230_769, profitMicros: -20_769_230, won: null };
  expect(await house.rounds()).toMatchObject([
    { market: { id: "1", category: "Sports" }, entries: [{ bet: { ...wholeFill, orders: "paper" }, score }] },
  ]);
  expect((await house.report<Sweep[]>("sweeps")).at(-1)).toMatchObject({
    markets: [{ market: { id: "1" }, status: { state: "resolved" } }],
    runs: [{ answers: [{ probabilities: [0.75, 0.25] }] }],
  });
  expect((await house.report<Standings>("standings")).forecasts).toMatchObject([{ agent: "owl", n: 0, brier: null }]);
  expect(house.server.http.requests.filter(({ headers }) => headers["x-api-key"])).toEqual([]);
});

test("plays both of Polymarket's versions, through a dispute to their payouts", async () => {
  const markets = [
    exchangeMarket(1, { volume: 2000 }),
    exchangeMarket(2, { version: "v2", category: "Crypto" }),
  ] as const;
  const server = new PolymarketServer([...markets, ...ineligible()]);
  server.maxPageRows = 2;
  await serving(server.http);
  const { url, clobUrl, dataUrl } = server.urls;
  const house = homeOn({ kind: "polymarket", url, clob_url: clobUrl, data_url: dataUrl }, ["owl"]);
  await house.playAll(2);

  for (const market of markets) market.state = "disputed";
  await house.runUntil(async () => (await house.rounds()).every(({ status }) => status.state === "disputed"));
  resolve(markets[0], 0);
  resolve(markets[1], 1);
  await house.runUntil(house.allAre(2, "resolved"));

  expect(await house.rounds()).toMatchObject([
    { market: { id: "1" }, entries: [{ bet: { ...wholeFill, orders: "paper" }, score: { profitMicros: 58_461_539 } }] },
    { market: { id: "2" }, entries: [{ bet: wholeFill, score: { profitMicros: -99_999_999 } }] },
  ]);
  // (0.25² + 0.75²) / 2
  expect((await house.report<Standings>("standings")).forecasts).toMatchObject([{ n: 2, brier: 0.3125 }]);
  expect(await house.venueFindings()).toEqual([]);
});

test("live orders survive a dropped reply, a settlement failure, 503s, a moving book and a renumbering", async () => {
  const agents = ["dropped", "unsettled", "unavailable", "moved"];
  const decoy = exchangeMarket(2);
  resolve(decoy, 1);
  const house = await agentpitHome("live", agents, decoy);
  const { market, server, accounts } = house;
  const { asks } = market;
  const mishaps: Record<string, Mishap[]> = {
    [keyOf("dropped")]: ["drop-reply"],
    [keyOf("unavailable")]: [outOfGas, { status: 503, raw: "Service Unavailable" }],
  };
  Object.assign(accounts[1] ?? {}, { settlementFailures: 1 });
  server.http.fail("/", ({ path, headers }) => {
    const ordering = path === "/order" ? String(headers["x-api-key"]) : "";
    market.asks = ordering === keyOf("moved") ? [[0.65, 1000]] : asks;
    return mishaps[ordering]?.shift();
  });
  await house.playAll(1);
  expect(Object.values(mishaps).flat()).toEqual([]);
  expect(accounts.map(({ trades, fills }) => [trades.length, fills.length])).toEqual([
    [1, 1],
    [2, 1],
    [1, 1],
    [1, 1],
  ]);

  // The round's id now names a market that the Foxes won.
  server.renumber();
  const asked = server.http.requests.length;
  await house.runUntil(
    () =>
      server.http.requests.slice(asked).some(({ path }) => path === "/markets") &&
      house.allAre(1, "awaiting_resolution")(),
  );
  resolve(market, 0);
  await house.runUntil(() => accounts.every(({ fills }) => fills[0]?.redeemed));

  // The moved book sells 158.461538 shares at 65¢.
  const costsMicros = [99_999_999, 99_999_999, 99_999_999, 102_999_999];
  const entries = costsMicros.map((costMicros, index) => ({
    bet: { ...wholeFill, costMicros, orders: "live", wallet: accounts[index]?.address },
    score: { profitMicros: 158_461_538 - costMicros, won: true },
  }));
  expect(await house.rounds()).toMatchObject([{ state: "resolved", entries }]);
  expect(accounts.map(({ balanceMicros }) => balanceMicros - 100_000e6)).toEqual(
    entries.map(({ score }) => score.profitMicros),
  );

  await house.command("export", "--out", join(house.home, "site"));
  const written = readdirSync(house.home, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name !== "secrets.env")
    .map((entry) => ({ name: entry.name, text: readFileSync(join(entry.parentPath, entry.name), "latin1") }));
  expect(written.find(({ name }) => name === "bets.csv")?.text.match(/\blive\b/g)).toHaveLength(4);
  expect(written.filter(({ text }) => text.includes(keyOf(""))).map(({ name }) => name)).toEqual([]);
});

test("an engine killed before its order's reply finds the fill on restart, and does not buy again", async () => {
  const house = await agentpitHome("live", ["owl"]);
  const {
    server,
    accounts: [account],
  } = house;
  server.http.fail("/order", ({ body }) => account?.order(server.markets, body) && "hang", 1);
  await house.runUntil(() => account?.fills.length, "SIGKILL");
  await house.runUntil(async () => (await house.rounds())[0]?.entries[0]?.bet);

  expect(await house.rounds()).toMatchObject([
    { void: { cause: "engine" }, entries: [{ bet: wholeFill, score: null }] },
  ]);
  expect(account?.trades).toHaveLength(1);
});

test("an exchange that cannot take orders voids the round, and is nobody's forfeit", async () => {
  const house = await agentpitHome("live", ["owl"]);
  house.server.http.fail("/order", outOfGas);
  await house.runUntil(house.allAre(1, "void"));
  expect(await house.rounds()).toMatchObject([
    { void: { cause: "venue" }, entries: [{ exitReason: "infra", bet: null }] },
  ]);
});

test("an outage holds play and is one incident, which closes when play goes on", async () => {
  const house = await agentpitHome("paper", ["owl"]);
  const { http } = house.server;
  const outages = async () =>
    (await house.report<Incident[]>("incidents")).filter(({ evidence }) => evidence?.includes("HTTP 503"));
  http.fail("/", { status: 503 });
  for (const _start of ["first", "second"]) {
    const asked = http.requests.length;
    await house.runUntil(async () => http.requests.length >= asked + 3 && (await outages()).length > 0);
  }
  expect(await house.rounds()).toEqual([]);
  expect(await outages()).toMatchObject([{ closedAtMs: null }]);

  http.heal();
  await house.playAll(1);
  expect(await outages()).toMatchObject([{ closedAtMs: expect.any(Number) }]);
});

test("doctor advises on a price history that is gone, and on live bets that rivals can read", async () => {
  const server = new AgentpitServer([exchangeMarket(1)]);
  server.addAccount(keyOf("owl"));
  const { url } = await serving(server.http);
  const venueCheck = async (orders: string) =>
    (await homeOn({ kind: "agentpit", url, orders }, ["owl"]).report("doctor")).checks.find(
      ({ name }) => name === "venue",
    );
  expect(await venueCheck("live")).toMatchObject({
    ok: true,
    advice: expect.stringMatching(/^The exchange shows live/),
  });
  server.http.fail("/prices-history", { status: 410 });
  expect(await venueCheck("paper")).toMatchObject({
    ok: true,
    advice: expect.stringMatching(/^`bench history` fails.*Pitboss.$/),
  });
});
