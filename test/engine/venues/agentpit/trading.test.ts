import { describe, expect, test } from "vitest";
import type { Order } from "../../../../src/contract/orders.js";
import { hourMs, minuteMs } from "../../../../src/contract/units.js";
import type { Trading } from "../../../../src/engine/venues/venue.js";
import { contestantWith } from "../../../support/runner.js";
import { outOfGas, refusal } from "../../../support/servers/agentpit-account.js";
import { AgentpitServer } from "../../../support/servers/agentpit-server.js";
import { exchangeMarket, resolve } from "../../../support/servers/exchange-market.js";
import { listed, never, serving, venueOf } from "../../../support/venues.js";

const keys = { KEY_OWL: "owl-secret", KEY_FOX: "fox-secret" };

/** 100 shares at 0.62 and 58.461538 at 0.65 cost 99.9999997, which the exchange rounds down. */
const wholeFill = { sharesMicros: 158_461_538, costMicros: 99_999_999 };

async function start(env: Record<string, string> = keys, foxKeyEnv: string | null = "KEY_FOX") {
  const source = exchangeMarket(1);
  const server = new AgentpitServer([source, exchangeMarket(2)]);
  const [owl, fox] = [server.addAccount(keys.KEY_OWL), server.addAccount(keys.KEY_FOX)];
  const { url } = await serving(server.http);
  const clock = { nowMs: Date.now() };
  const venue = venueOf(
    { kind: "agentpit", url, orders: "live" },
    {
      contestants: [
        contestantWith({ key: "owl", venueKeyEnv: "KEY_OWL" }),
        contestantWith({ key: "fox", venueKeyEnv: foxKeyEnv }),
      ],
      env,
      nowMs: () => clock.nowMs,
    },
  );
  const order: Order = {
    key: "first-key",
    agent: "owl",
    market: await listed(venue, 1),
    outcomeIndex: 0,
    limitMicros: 670_000,
    sharesMicros: wholeFill.sharesMicros,
    createdAtMs: clock.nowMs,
  };
  return { source, server, owl, fox, clock, venue, trading: venue.trading as Trading, order };
}

describe("placing", () => {
  test("sends one immediate-or-cancel buy from the agent's own account", async () => {
    const { source, server, owl, fox, trading, order } = await start();
    expect(await trading.place(order, never)).toEqual({
      state: "filled",
      fill: { ...wholeFill, wallet: owl.address, transactions: [owl.trades[0]?.transaction] },
    });
    expect(server.http.requestsTo("/order").map(({ body }) => body)).toEqual([
      {
        token_id: source.tokens[0],
        side: "BUY",
        price: "0.67",
        size: "158.461538",
        order_type: "FAK",
        client_order_id: "first-key",
      },
    ]);
    expect(fox.trades).toEqual([]);
  });

  test("reports a partial fill as it is", async () => {
    const { trading, order } = await start();
    const result = await trading.place({ ...order, limitMicros: 620_000 }, never);
    expect(result).toMatchObject({ fill: { sharesMicros: 100_000_000, costMicros: 62_000_000 } });
  });

  test("reports the true cost when the book has moved", async () => {
    const { source, trading, order } = await start();
    source.asks = [[0.65, 1000]];
    // 158.461538 × 0.65 = 102.9999997
    expect(await trading.place(order, never)).toMatchObject({ fill: { costMicros: 102_999_999 } });
  });

  test("never pays over a limit that lies between two ticks", async () => {
    const { trading, order } = await start();
    expect(await trading.place({ ...order, limitMicros: 649_900 }, never)).toMatchObject({
      fill: { costMicros: 62_000_000 },
    });
  });

  test.each([
    ["nothing is on offer under the limit", { limitMicros: 500_000 }],
    ["the order is too small", { sharesMicros: 1_000_000 }],
    ["a high limit sets aside more than a sound account has", { limitMicros: 990_000, sharesMicros: 500_000e6 }],
    ["the limit is under one tick", { limitMicros: 900 }],
  ])("leaves the bet unused when %s", async (_, changes) => {
    const { trading, order } = await start();
    expect((await trading.place({ ...order, ...changes }, never)).state).toBe("empty");
  });

  test("a settlement failure uses up its key, and a new key fills", async () => {
    const { owl, trading, order } = await start();
    owl.settlementFailures = 1;
    const failed = { state: "failed", reason: expect.stringContaining("settlement failed"), retry: true };
    expect(await trading.place(order, never)).toEqual(failed);
    expect(await trading.recover(order, never)).toEqual(failed);
    expect(await trading.place({ ...order, key: "second-key" }, never)).toMatchObject({ fill: wholeFill });
    expect(owl.fills).toHaveLength(1);
  });

  test.each([
    ["the platform is short of gas", outOfGas, true],
    [
      "the gas budget is spent",
      { ...refusal(429, "this account has used its daily gas budget"), headers: { "retry-after": "9000" } },
      false,
    ],
    ["the key is unknown", refusal(401, "invalid api key"), false],
    ["cash is short", refusal(400, "need 106169231 apUSD, have 5"), false],
    ["the market has closed", refusal(400, "'derby' is closed, so it cannot be traded."), false],
    ["the body is refused", { status: 422, json: { detail: [{ msg: "bad" }] } }, false],
  ])("blames the venue, not the agent, when %s", async (_, fault, retry) => {
    const { server, trading, order } = await start();
    server.http.fail("/order", fault);
    expect(await trading.place(order, never)).toMatchObject({ state: "failed", retry });
    expect(server.http.requestsTo("/order")).toHaveLength(1);
  });

  test("records the wallet of the moment, and keeps a fill whose wallet cannot be learnt", async () => {
    const { server, owl, venue, trading, order } = await start();
    await venue.check(never);
    owl.address = "0xreplaced";
    expect(await trading.place(order, never)).toMatchObject({ fill: { wallet: "0xreplaced" } });
    server.http.fail("/me", { status: 500 });
    expect(await trading.place({ ...order, agent: "fox" }, never)).toMatchObject({
      fill: { ...wholeFill, wallet: null },
    });
  });
});

describe("an order in doubt", () => {
  test.each([
    ["a dropped reply", "drop-reply"],
    ["a dropped request", "drop-request"],
    ["a gateway's 503", { status: 503, raw: "Service Unavailable" }],
    ["a reply that is not JSON", { raw: "{" }],
    ["a success that names no amounts", { json: { success: true, takingAmount: "", makingAmount: "" } }],
  ] as const)("after %s is sent again as it was, and buys once", async (_, fault) => {
    const { server, owl, trading, order } = await start();
    server.http.fail("/order", fault, 1);
    await expect(trading.place(order, never)).rejects.toMatchObject({ failure: { cause: "venue" } });
    expect(await trading.recover(order, never)).toMatchObject({ fill: { ...wholeFill, wallet: owl.address } });
    const [first, second] = server.http.requestsTo("/order");
    expect(second?.body).toEqual(first?.body);
    expect(owl.fills).toHaveLength(1);
  });

  test.each([outOfGas, refusal(401, "invalid api key")])("stays in doubt when asking again gets %j", async (fault) => {
    const { server, trading, order } = await start();
    server.http.fail("/order", "drop-reply", 1);
    server.http.fail("/order", fault);
    await expect(trading.place(order, never)).rejects.toThrow();
    await expect(trading.recover(order, never)).rejects.toThrow(`HTTP ${fault.status}`);
  });

  test("is found by its key hours later, at its exact cost, though the market has resolved", async () => {
    const { source, server, owl, clock, trading, order } = await start();
    server.http.fail("/order", "drop-reply", 1);
    await expect(trading.place(order, never)).rejects.toThrow();
    resolve(source, 0);
    clock.nowMs += 6 * hourMs;
    expect(await trading.recover(order, never)).toMatchObject({ fill: wholeFill });
    expect(owl.fills).toHaveLength(1);
  });

  test("is found among the trades once the exchange has forgotten its key", async () => {
    const { server, owl, clock, trading, order } = await start();
    owl.settlementFailures = 1;
    await trading.place({ ...order, key: "earlier-key" }, never);
    await trading.place(order, never);
    owl.keys.clear();
    clock.nowMs += 25 * hourMs;
    // The trade's price has six decimals: 158.461538 × 0.631068 = 100.000006
    const fill = { sharesMicros: 158_461_538, costMicros: 100_000_006, transactions: [owl.fills[0]?.transaction] };
    expect(await trading.recover(order, never)).toMatchObject({ fill });
    expect(server.http.requestsTo("/order")).toHaveLength(2);
  });

  test("that never arrived is not bought after its round", async () => {
    const { server, clock, trading, order } = await start();
    clock.nowMs += 10 * minuteMs;
    expect(await trading.recover(order, never)).toMatchObject({ state: "failed", retry: false });
    expect(server.http.requestsTo("/order")).toEqual([]);
  });

  test.each([{ status: 500 }, { json: { data: [{ size: "many" }] } }])(
    "stays in doubt while the trades answer %j",
    async (fault) => {
      const { server, clock, trading, order } = await start();
      server.http.fail("/data/trades", fault);
      clock.nowMs += hourMs;
      await expect(trading.recover(order, never)).rejects.toMatchObject({ failure: { cause: "venue" } });
    },
  );
});

// The order is for 158.461538 shares at up to 0.67, which is at most 106.16923.
describe("a fill outside its order", () => {
  const reply = (takingAmount: string, makingAmount: string) => ({
    json: { success: true, takingAmount, makingAmount },
  });
  const trades = ({ market }: Order, rows: object[]) => {
    const trade = { asset_id: market.tokens[0], side: "BUY", size: "100", price: "0.62", status: "MATCHED" };
    return { json: { data: rows.map((row) => ({ ...trade, match_time: Date.now() / 1000, ...row })) } };
  };

  test.each([
    ["158461538", "99.999999"],
    ["158.461539", "100"],
    ["158.461538", "0"],
    ["158.461538", "0.0001"],
    ["158.461538", "106.17"],
    ["158.461538", "99999999"],
    ["158.461538", "-100"],
    ["99.999999", "158.461538"],
    ["0.0000001", "0.0000001"],
    ["1e400", "100"],
  ])("of %s shares for %s is in doubt, and the trades then give the true one", async (shares, cost) => {
    const { server, clock, trading, order } = await start();
    await trading.place(order, never);
    server.http.fail("/order", reply(shares, cost));
    await expect(trading.place(order, never)).rejects.toMatchObject({ failure: { cause: "venue" } });
    await expect(trading.recover(order, never)).rejects.toMatchObject({ failure: { cause: "venue" } });
    clock.nowMs += hourMs;
    const fill = { sharesMicros: 158_461_538, costMicros: 100_000_006 };
    expect(await trading.recover(order, never)).toMatchObject({ fill });
  });

  test.each([
    ["158.461538", "106.16923"],
    ["158.461538", "0.158461"],
  ])("is not one of %s shares for %s, at an end of its prices", async (shares, cost) => {
    const { server, trading, order } = await start();
    server.http.fail("/order", reply(shares, cost));
    expect((await trading.place(order, never)).state).toBe("filled");
  });

  test.each([
    [[{ size: "158461538" }]],
    [[{ size: "1e300" }]],
    [[{ size: "1e308" }]],
    [[{}, {}]],
    [[{ size: "0" }]],
    [[{ price: "0" }]],
    [[{ price: "0.68" }]],
    [[{ side: "SELL" }]],
  ])("in the trades %j is in doubt for a day, and never the bet", async (rows) => {
    const { server, clock, trading, order } = await start();
    server.http.fail("/data/trades", trades(order, rows));
    clock.nowMs += 23 * hourMs;
    await expect(trading.recover(order, never)).rejects.toThrow("a fill outside its order");
    clock.nowMs += hourMs;
    expect(await trading.recover(order, never)).toMatchObject({ state: "failed", retry: false });
  });
});

describe("redeeming", () => {
  test("fails while it is too early, claims under the market's new id, and then has nothing to claim", async () => {
    const { source, server, owl, trading, order } = await start();
    await trading.place(order, never);
    resolve(source, 0);
    server.renumber();
    server.http.fail("/markets/2/redeem", refusal(400, "market is not resolved on chain yet"), 1);
    await expect(trading.redeem("owl", order.market, never)).rejects.toThrow("not resolved on chain yet");
    await trading.redeem("owl", order.market, never);
    await trading.redeem("owl", order.market, never);
    expect(owl.balanceMicros).toBe(100_000_000_000 - 99_999_999 + 158_461_538);
  });

  test("claims nothing on a market that is no longer listed", async () => {
    const { server, trading, order } = await start();
    server.markets.shift();
    await expect(trading.redeem("owl", order.market, never)).rejects.toThrow("is not listed");
  });
});

describe("the check", () => {
  test("covers every account, and sends keys only to the routes that need them", async () => {
    const { server, venue } = await start();
    expect(await venue.check(never)).toMatchObject({ ok: true, detail: expect.stringContaining("live") });
    const keyed = server.http.requests.filter(({ headers }) => headers["x-api-key"]);
    expect(keyed.map(({ path, headers }) => `${path} ${headers["x-api-key"]}`)).toEqual([
      "/me owl-secret",
      "/balance-allowance owl-secret",
      "/me fox-secret",
      "/balance-allowance fox-secret",
    ]);
  });

  test.each([
    ["KEY_FOX is not set", { KEY_OWL: keys.KEY_OWL }, "KEY_FOX"],
    ["has no venue_key_env", keys, null],
    ["HTTP 401 (invalid api key)", { ...keys, KEY_FOX: "stale-secret" }, "KEY_FOX"],
    ["characters that no key has", { ...keys, KEY_FOX: "two\nsecret lines" }, "KEY_FOX"],
    ["it is also owl's", keys, "KEY_OWL"],
  ])("fails with %j, naming the contestant and never the key", async (words, env, foxKeyEnv) => {
    const check = await (await start(env, foxKeyEnv)).venue.check(never);
    expect(check).toMatchObject({ ok: false, cause: "venue", detail: expect.stringMatching(/^fox's account/) });
    expect(check.detail).toContain(words);
    expect(check.detail).not.toContain("secret");
  });

  test("fails on an account that is nearly out of cash", async () => {
    const { fox, venue } = await start();
    fox.balanceMicros = 99_500_000;
    expect(await venue.check(never)).toMatchObject({ ok: false, detail: "fox's account: it has only 99.5 tokens" });
  });
});
