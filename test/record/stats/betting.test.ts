import { expect, test } from "vitest";
import { standardRules } from "../../../src/contract/rules.js";
import { publicRoundOf } from "../../../src/record/facts/round.js";
import { bettingTableOf } from "../../../src/record/stats/betting-table.js";
import { standingsOf } from "../../../src/record/stats/standings.js";
import { roundVoidEffect } from "../../../src/record/stats/void-effects.js";
import { rankChangeWords, unrankedBettorsWords } from "../../../src/text/standings.js";
import { siteOf, wordsOf } from "../../site/sites.js";
import {
  bettor,
  contestant,
  forecaster,
  forfeit,
  market,
  publicRecord,
  round,
  snapshot,
  sweep,
  swept,
  timeMs,
  voided,
} from "../../support/invented-record.js";

const rounds = [
  round(1, "Yes", [bettor("ann", "Yes", 160), bettor("bob", "No", 250)]),
  round(2, "No", [forfeit("ann"), bettor("bob", "No", 125, 50)]),
  round(3, "split", [bettor("ann", "Yes", 160), bettor("bob", "No", 250)]),
];

/** Ann bets in only two of the three, which must not cost her the rank here. */
const ruleBook = { ...publicRecord().ruleBook, rules: { ...standardRules, min_coverage: 0 } };

test("profit is payout less cost, a forfeit is a loss, and a split is a push", () => {
  const { betting, roundsCounted } = standingsOf(publicRecord({ rounds, ruleBook }));
  expect(roundsCounted).toBe(3);
  expect(betting).toMatchObject([
    {
      agent: "ann",
      rank: 1,
      played: 3,
      wins: 1,
      losses: 1,
      pushes: 1,
      noBets: 1,
      selfVoided: 0,
      profit: 40,
      staked: 200,
      roi: 0.2,
      streak: -1,
    },
    {
      agent: "bob",
      rank: 2,
      played: 3,
      wins: 1,
      losses: 1,
      pushes: 1,
      noBets: 0,
      selfVoided: 0,
      profit: 0,
      staked: 250,
      roi: 0,
      streak: 1,
    },
  ]);
  expect(betting[0].profitSeries).toEqual([
    [timeMs(1, 1), 60],
    [timeMs(1, 2), 60],
    [timeMs(1, 3), 40],
  ]);
});

test("entry price, confidence and wins against the Crowd are counted over placed bets", () => {
  expect(bettingTableOf(publicRecord({ ruleBook }), publicRecord({ rounds }).rounds).rows).toMatchObject([
    { averageEntry: 0.625, confidenceBrier: expect.closeTo(0.09, 12), beatCrowd: 0 },
    { averageEntry: expect.closeTo(0.4, 12), confidenceBrier: expect.closeTo(0.29, 12), beatCrowd: 1 },
  ]);
});

test("the Crowd backs the favourite at its listed price, and sits out a tie", () => {
  const tie = round(4, "Yes", [forfeit("ann")], { market: market("tie", { prices: [0.5, 0.5] }) });
  // 100 tokens at 0.6 buy 166.666666 shares: 66.666666 - 100 - 16.666667.
  expect(standingsOf(publicRecord({ rounds: [...rounds, tie] })).crowdBetting).toMatchObject({
    played: 3,
    wins: 1,
    losses: 1,
    pushes: 1,
    profit: -50.000001,
  });
});

test("pre-season, high-stakes, summoned, void and pending rounds change no figure", () => {
  const entries = [bettor("ann", "No", 250), bettor("bob", "Yes", 160)];
  const others = [
    round(4, "Yes", entries, { season: null }),
    round(5, "Yes", entries, { kind: "high-stakes" }),
    round(6, "Yes", entries, { kind: "summoned" }),
    voided(round(7, "Yes", entries)),
    round(8, "open", entries),
  ];
  const { spending, preSeason, roundsVoidedByOperator, ...neutral } = standingsOf(publicRecord({ rounds }));
  expect(standingsOf(publicRecord({ rounds: [...rounds, ...others] }))).toMatchObject(neutral);
});

test("equal profits rank by win rate, then in roster order", () => {
  const order = (played) => standingsOf(publicRecord({ rounds: played })).betting.map((row) => row.agent);
  expect(order([round(1, "Yes", [forfeit("bob"), forfeit("ann")])])).toEqual(["ann", "bob"]);
  expect(order([round(1, "Yes", [forfeit("ann"), bettor("bob", "Yes", 100)])])).toEqual(["bob", "ann"]);
});

test("a streak follows the order of the results, not of the starts", () => {
  const slow = round(1, "Yes", [bettor("ann", "Yes", 160)]);
  slow.status.result.resolvedAtMs = timeMs(9);
  expect(standingsOf(publicRecord({ rounds: [slow, round(2, "No", [forfeit("ann")])] })).betting[0].streak).toBe(1);
});

test("a long series is thinned for plotting, and still ends on the total", () => {
  const many = Array.from({ length: 1000 }, (_, index) => round(index + 1, "Yes", [bettor("ann", "Yes", 101)]));
  const { profitSeries } = standingsOf(publicRecord({ rounds: many })).betting[0];
  expect(profitSeries.length).toBeLessThanOrEqual(120);
  expect(profitSeries.at(-1)).toEqual([timeMs(1, 1000), 1000]);
});

test("the effect of a void is worked out from the rounds alone", () => {
  const record = publicRecord({ rounds: [...rounds, round(4, "open", [])], ruleBook });
  const ranked = { rankedBefore: true, rankedAfter: true };
  expect(roundVoidEffect(record, publicRoundOf(voided(rounds[0]), null))).toEqual([
    { agent: "ann", name: "ANN", profitBefore: 40, profitAfter: -20, rankBefore: 1, rankAfter: 2, ...ranked },
    { agent: "bob", name: "BOB", profitBefore: 0, profitAfter: 100, rankBefore: 2, rankAfter: 1, ...ranked },
  ]);
  expect(roundVoidEffect(record, publicRoundOf(voided(round(4, "open", [])), null))).toEqual([]);
});

test("spending covers void rounds, self-checks and a duel's old side, and an unknown cost is not zero", () => {
  const usage = { inputTokens: 10, outputTokens: 2, costUsd: 0.5 };
  const record = publicRecord({
    rounds: [voided(round(1, "open", [{ ...forfeit("ann"), usage, modelSwitched: true }, forfeit("bob")]))],
    sweeps: [sweep(0, [swept("1")], [forecaster("ann", [0.5]), forecaster("duel1-old", [0.5], { usage })])],
    duels: [{ id: 1, agent: "ann", name: "ANN", oldModel: "a", newModel: "b", date: "2026-10-09" }],
    otherUsage: [{ agent: "ann", usage }],
  });
  expect(standingsOf(record).spending).toMatchObject([
    { agent: "ann", runs: 4, inputTokens: 30, outputTokens: 6, costUsd: 1.5, runsWithUnknownCost: 1, modelSwitches: 1 },
    { agent: "bob", runs: 1, inputTokens: null, outputTokens: null, costUsd: null, runsWithUnknownCost: 1 },
  ]);
});

test("a sweep's cost is the mean over the agent's own runs that gave one and were not cut short", () => {
  const costing = (costUsd, more = {}) => ({ usage: { inputTokens: 1, outputTokens: 1, costUsd }, ...more });
  const runs = [costing(2), costing(5), costing(null), costing(0.1, { status: "infra" })];
  const record = publicRecord({
    rounds: [round(1, "open", [{ ...forfeit("ann"), ...costing(90) }, forfeit("bob")])],
    sweeps: runs.map((run, day) => sweep(day, [swept(String(day))], [forecaster("ann", [0.5], run)])),
  });
  expect(standingsOf(record).spending.map(({ sweepCostUsd }) => sweepCostUsd)).toEqual([3.5, null]);
});

test("an agent that bet in under 80% of its rounds, or had none, is unranked and last, whatever its profit", () => {
  const played = [1, 2, 3, 4, 5].map((id) =>
    round(id, "Yes", [
      forfeit("crasher"),
      id <= 3 ? bettor("picky", "Yes", 160) : forfeit("picky"),
      id <= 4 ? bettor("ann", "No", 250) : forfeit("ann"),
      bettor("bob", "No", 250),
    ]),
  );
  const roster = ["new", "crasher", "picky", "ann", "bob"].map(contestant);
  const rows = standingsOf(publicRecord({ roster, rounds: played })).betting;
  expect(rows.map(({ agent, rank, ranked, profit }) => [agent, rank, ranked, profit])).toEqual([
    ["ann", 1, true, -400],
    ["bob", 2, true, -500],
    ["picky", 3, false, 180],
    ["new", 4, false, 0],
    ["crasher", 5, false, 0],
  ]);
});

test("the preview of a void gives no rank to one who has none", () => {
  // Ann bets in two rounds of three, and in both that are left without the second.
  const changes = roundVoidEffect(publicRecord({ rounds }), publicRoundOf(voided(rounds[1]), null));
  expect(changes.map((change) => `${change.agent} ${rankChangeWords(change)}`)).toEqual(["bob 1 → 2", "ann none → 1"]);
});

test("an agent whose own account voided rounds is not said to bet rarely", () => {
  const lost = voided(round(2, "open", [forfeit("ann"), forfeit("bob")]));
  const played = [rounds[0], { ...lost, void: { ...lost.void, cause: "vendor-outage", selfReportedBy: "ann" } }];
  const words = "1 round voided by its own account";
  expect(unrankedBettorsWords(standingsOf(publicRecord({ rounds: played })))).toContain(`ANN (${words})`);
  const site = siteOf(snapshot({ rounds: played }));
  const pages = Object.keys(site.contents()).filter((path) => /^index.html$|agent.*ann.*\.html$/.test(path));
  expect(pages.map((path) => wordsOf(site, path).includes(words))).toEqual([true, true]);
  expect(wordsOf(site, "index.html")).not.toContain("bet too rarely");
});
