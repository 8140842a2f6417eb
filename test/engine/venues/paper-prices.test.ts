// From an exchange's wire format to the rules' arithmetic, where other clients have gone wrong.
import { describe, expect, test } from "vitest";
import { standardRules } from "../../../src/contract/rules.js";
import { marketFaults } from "../../../src/record/rules/eligibility.js";
import { limitPriceMicros, walkAsks } from "../../../src/record/rules/fills.js";
import { outcomeIndexOf } from "../../../src/record/rules/labels.js";
import { type ExchangeMarket, exchangeMarket } from "../../support/servers/exchange-market.js";
import { listed, never, paperAgentpit, paperPolymarket } from "../../support/venues.js";

describe.each([
  ["Agentpit", paperAgentpit],
  ["Polymarket", paperPolymarket],
] as const)("%s", (_, start) => {
  async function buy(changes: Partial<ExchangeMarket>, maxPrice: number | null = null) {
    const { venue } = await start([exchangeMarket(1, changes)]);
    const market = await listed(venue, 1);
    const asks = (await venue.books([market], never))[0]?.[0]?.asks ?? [];
    const limitMicros = limitPriceMicros(asks[0]?.priceMicros ?? 0, maxPrice, standardRules);
    return { listed: market.prices[0], limitMicros, ...walkAsks(asks, limitMicros, 100_000_000) };
  }

  async function faults(changes: Partial<ExchangeMarket>) {
    const { venue } = await start([exchangeMarket(1, changes)]);
    return marketFaults(await listed(venue, 1), Date.now(), standardRules);
  }

  test.each([
    [100, { sharesMicros: 196_153_846, costMicros: 99_999_999 }],
    [50, { sharesMicros: 150_000_000, costMicros: 76_000_000 }],
  ])("buys from the cheap end of a book with %i shares on its second level", async (shares, purchase) => {
    const asks: ExchangeMarket["asks"] = [
      [0.5, 100],
      [0.52, shares],
      [0.6, 500],
      [0.99, 1000],
    ];
    expect(await buy({ bids: [[0.48, 10]], asks })).toMatchObject({ limitMicros: 550_000, ...purchase });
  });

  test("spends the whole stake on a deep book, though the limit is higher", async () => {
    expect(await buy({ asks: [[0.62, 9000]] })).toMatchObject({ sharesMicros: 161_290_322, costMicros: 99_999_999 });
  });

  test("buys at the ask, not at the bid or the midpoint", async () => {
    const book: Partial<ExchangeMarket> = { bids: [[0.4, 500]], asks: [[0.48, 100]] };
    expect(await buy(book)).toMatchObject({ listed: 0.44, limitMicros: 530_000, costMicros: 48_000_000 });
    expect(await buy(book, 0.44)).toMatchObject({ sharesMicros: 0 });
  });

  test("charges no fee, whatever the market's fee fields say", async () => {
    const fields = { feesEnabled: true, feeSchedule: { rate: 0.05, exponent: 1 }, takerBaseFee: 1000 };
    expect(await buy({ bids: [[0.49, 9]], asks: [[0.5, 900]], fields })).toMatchObject({
      sharesMicros: 200_000_000,
      costMicros: 100_000_000,
    });
  });

  test("knows no outcome called Yes in a market between two teams", async () => {
    const { outcomes } = await listed((await start([exchangeMarket(1)])).venue, 1);
    expect([outcomeIndexOf(outcomes, "Yes"), outcomeIndexOf(outcomes, "Foxes")]).toEqual([-1, 1]);
  });

  test("rules out a finished game that still looks open, and a placeholder price", async () => {
    expect(await faults({ bids: [], asks: [[0.001, 5000]] })).toEqual(["favourite", "no-sellers"]);
    expect(await faults({ bids: [], asks: [] })).toEqual(["no-sellers"]);
  });

  test("judges the subject by the question, not by stock wording in the rules", async () => {
    const fields = { description: "If a candidate dies, or a shooting or attack stops the vote, this resolves No." };
    const category = "Politics";
    expect(await faults({ category, question: "Will Ann Warwick win the mayoral race?", fields })).toEqual([]);
    expect(await faults({ category, question: "Will Freedonia strike Sylvania by Friday?" })).toEqual(["subject"]);
  });
});
