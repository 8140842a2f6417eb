import { describe, expect, test } from "vitest";
import { standardRules } from "../../../src/contract/rules.js";
import { forecastTableOf } from "../../../src/record/stats/forecast-table.js";
import { standingsOf } from "../../../src/record/stats/standings.js";
import {
  contestant,
  forecaster,
  lockedOut,
  market,
  publicRecord,
  sweep,
  swept,
  timeMs,
} from "../../support/invented-record.js";

const near = (value: number) => expect.closeTo(value, 12);
const times = <Item>(count: number, make: (index: number) => Item) => Array.from({ length: count }, (_, i) => make(i));
const yesMarkets = (count: number, prefix = "") => times(count, (index) => swept(`${prefix}${index}`));
const varied = (count: number, from: number) => times(count, (index) => Number((from + (index % 7) / 100).toFixed(2)));
/** One sweep for each of Ann's forecasts, so that the variance between sweeps equals that between events. */
const daily = (forecasts: (number | null)[], markets = yesMarkets(forecasts.length)) =>
  forecasts.map((forecast, day) => sweep(day, [markets[day]], [forecaster("ann", [forecast])]));
const rowOf = (agent: string, parts) => standingsOf(publicRecord(parts)).forecasts.find((row) => row.agent === agent);

test("an empty record has a line for each contestant, and no figures", () => {
  const standings = standingsOf(publicRecord());
  expect(standings.forecasts).toMatchObject([
    { agent: "ann", rank: null, n: 0, coverage: null, brier: null, ci: null, vsCrowd: null, diffSeries: [] },
    { agent: "bob" },
  ]);
  expect(standings.crowdForecast).toEqual({ n: 0, brier: null, ci: null });
});

test("scores are half the squared error, and the crowd's prices are scaled to add up to 1", () => {
  const three = market("2", { outcomes: ["A", "B", "C"], prices: [0.4, 0.2, 0.2] });
  const sweeps = [sweep(0, [swept("1", "No"), swept(three, "A")], [forecaster("ann", [0.8, [0.7, 0.2, 0.1]])])];
  const standings = standingsOf(publicRecord({ sweeps }));
  // Ann scores 0.64 and 0.07. The crowd scores 0.36, and 0.1875 on 0.5, 0.25, 0.25.
  expect(standings.forecasts[0]).toMatchObject({ n: 2, brier: near(0.355), vsCrowd: { meanDiff: near(0.08125) } });
  expect(standings.forecasts[0].diffSeries).toEqual([[timeMs(0, 6), near(0.08125)]]);
  expect(standings.crowdForecast).toMatchObject({ n: 2, brier: near(0.27375) });
});

describe("what counts", () => {
  test("a market that split, was cancelled or had resolved by the time of sealing is unscored for everyone", () => {
    const markets = [
      swept("split", "split"),
      swept("cancelled", "void"),
      swept("at-the-seal", "Yes", timeMs(0, 7)),
      { ...swept("flagged"), resolvedBeforeSeal: true },
      swept("just-after", "Yes", timeMs(0, 7) + 1),
      swept("pending", "open"),
    ];
    const table = forecastTableOf(
      publicRecord({
        sweeps: [
          sweep(0, markets, [
            forecaster(
              "ann",
              times(6, () => 0.9),
            ),
          ]),
        ],
      }),
    );
    expect(table.rows[0]).toMatchObject({ n: 1, offered: 1, coverage: 1 });
    expect(table).toMatchObject({ crowd: { n: 1 }, marketsOpen: 1, marketsUnscored: 4 });
  });

  test("neither a pre-season sweep nor an unsealed one is scored", () => {
    const sweeps = [
      sweep(-1, [swept("1")], [forecaster("ann", [0.1])]),
      sweep(0, [swept("2")], [forecaster("ann", [0.9])]),
      sweep(1, [swept("3")], [forecaster("ann", [0.2])], { endedAtMs: null }),
    ];
    expect(standingsOf(publicRecord({ sweeps }))).toMatchObject({
      sweeps: 1,
      marketsResolved: 1,
      forecasts: [{ n: 1, brier: near(0.01) }, { n: 0 }],
    });
  });

  test("a miss lowers coverage, and a day lost to infrastructure is counted beside it", () => {
    const sweeps = [
      sweep(0, yesMarkets(2, "a"), [forecaster("ann", [0.9, null]), forecaster("bob", [0.5, 0.5])]),
      sweep(1, yesMarkets(2, "b"), [forecaster("ann", [null, null]), forecaster("bob", [0.5, 0.5])]),
      sweep(2, yesMarkets(3, "c"), [lockedOut("ann"), forecaster("bob", [0.5, 0.5, 0.5])]),
    ];
    expect(rowOf("ann", { sweeps })).toMatchObject({ n: 1, offered: 4, coverage: 0.25, lostToInfrastructure: 3 });
  });
});

describe("ranks", () => {
  test("answering one easy market of thirty earns no rank", () => {
    const runs = [
      forecaster(
        "ann",
        times(30, (index) => (index === 0 ? 1 : null)),
      ),
      forecaster("bob", varied(30, 0.3)),
    ];
    expect(standingsOf(publicRecord({ sweeps: [sweep(0, yesMarkets(30), runs)] })).forecasts).toMatchObject([
      { agent: "bob", rank: 1 },
      { agent: "ann", rank: null, brier: 0 },
    ]);
  });

  test("skipping the hard market does not beat a rival who is further ahead of the crowd", () => {
    const markets = [...yesMarkets(4), swept("upset", "No")];
    const runs = [forecaster("ann", [0.6, 0.6, 0.6, 0.6, null]), forecaster("bob", [0.6, 0.6, 0.6, 0.6, 0.5])];
    expect(standingsOf(publicRecord({ sweeps: [sweep(0, markets, runs)] })).forecasts).toMatchObject([
      { agent: "bob", rank: 1, brier: near(0.178) },
      { agent: "ann", rank: 2, brier: near(0.16), coverage: 0.8 },
    ]);
  });

  test("someone who has left keeps a line only if they have a record", () => {
    const sweeps = [sweep(0, yesMarkets(1), [forecaster("cat", [0.9])])];
    const everyContestant = ["cat", "dan", "ann", "bob"].map(contestant);
    expect(standingsOf(publicRecord({ sweeps, everyContestant })).forecasts.map((row) => row.agent)).toEqual([
      "cat",
      "ann",
      "bob",
    ]);
  });
});

describe("verdicts", () => {
  test.each([
    [1, 0.9, "inconclusive", false],
    [9, 0.9, "inconclusive", false],
    [10, 0.9, "better", false],
    [29, 0.9, "better", false],
    [30, 0.9, "better", true],
    [30, 0.2, "worse", true],
    [30, 0.57, "inconclusive", false],
  ])("%i forecasts from %f against a crowd at 0.6 are %s (confirmed: %s)", (count, from, verdict, confirmed) => {
    const sweeps = daily(varied(count, from));
    expect(rowOf("ann", { sweeps }).vsCrowd).toMatchObject({ verdict, confirmed });
  });

  // At a price of 0.6 on the winner, 0.9 gains 0.15 on the crowd and 0.4 loses 0.2. With 29 gains and 11 losses,
  // m = −0.05375 and s = 0.158271. That is 2.15 standard errors, but the sequence's radius is 0.102248.
  test("a verdict is not confirmed while the sequence, with enough events, still includes zero", () => {
    const forecasts = times(40, (index) => (index < 29 ? 0.9 : 0.4));
    const sweeps = daily(forecasts);
    expect(rowOf("ann", { sweeps }).vsCrowd).toMatchObject({
      verdict: "better",
      confirmed: false,
      events: 40,
      sequence: [expect.closeTo(-0.155998, 5), expect.closeTo(0.048498, 5)],
    });
  });

  // The same 29 to 11 as above would be confirmed over 400 independent markets, but here each day moves as one.
  test("a day's forecasts that move together confirm no more than one of them would", () => {
    const day = (index: number, forecastOf) =>
      sweep(index, yesMarkets(10, `${index}-`), [forecaster("ann", times(10, forecastOf))]);
    const together = times(40, (index) => day(index, () => (index < 29 ? 0.9 : 0.4)));
    const mixed = times(40, (index) => day(index, (each) => ((index + 4 * each) % 40 < 29 ? 0.9 : 0.4)));
    expect(rowOf("ann", { sweeps: together }).vsCrowd).toMatchObject({ verdict: "better", confirmed: false });
    expect(rowOf("ann", { sweeps: mixed }).vsCrowd).toMatchObject({
      meanDiff: expect.closeTo(-0.05375, 9),
      confirmed: true,
    });
  });

  test("thresholds of one question are one event, and confirm nothing by their number", () => {
    const ladders = times(42, (index) => swept(market(`${index}`, { event: `ladder-${index % 6}` })));
    const sweeps = daily(varied(42, 0.9), ladders);
    expect(rowOf("ann", { sweeps }).vsCrowd).toMatchObject({ verdict: "better", confirmed: false, events: 6 });
  });

  test("the thresholds are those of the rules in force", () => {
    const rules = { ...standardRules, min_scored_forecasts: 3, confirm_min_events: 14, min_coverage: 0.5 };
    const sweeps = daily([...varied(14, 0.9), ...times(14, () => null)]);
    expect(rowOf("ann", { sweeps, ruleBook: { ...publicRecord().ruleBook, rules } })).toMatchObject({
      rank: 1,
      vsCrowd: { verdict: "better", confirmed: true },
    });
  });

  test("an interval depends neither on a rival's forecasts nor on the prompt's order", () => {
    const [markets, forecasts] = [yesMarkets(12), varied(12, 0.5)];
    const alone = rowOf("bob", { sweeps: [sweep(0, markets, [forecaster("bob", forecasts)])] });
    const runs = [forecaster("ann", varied(12, 0.1)), forecaster("bob", forecasts.toReversed())];
    const inCompany = rowOf("bob", { sweeps: [sweep(0, markets.toReversed(), runs)] });
    expect(inCompany).toEqual({ ...alone, rankRange: [1, 2] });
  });
});

test("each model that a contestant was configured with has its own statistics", () => {
  const sweeps = [
    sweep(0, [swept("1")], [forecaster("ann", [0.9])]),
    sweep(1, [swept("2")], [forecaster("ann", [0.7], { requestedModel: "ann-2" })]),
  ];
  const standings = standingsOf(publicRecord({ sweeps }));
  expect(standings.forecasts[0].brier).toEqual(near(0.05));
  expect(standings.forecastsByModel).toMatchObject([
    { agent: "ann", model: "ann-1", n: 1, brier: near(0.01) },
    { agent: "ann", model: "ann-2", n: 1, brier: near(0.09) },
  ]);
});

test("calibration counts every outcome in its tenth", () => {
  const markets = [swept("1"), swept("2", "No"), swept("3")];
  const { calibration } = forecastTableOf(
    publicRecord({ sweeps: [sweep(0, markets, [forecaster("ann", [0.7, 0.76, 1])])] }),
  ).rows[0];
  expect(calibration.filter((bin) => bin.n > 0)).toEqual([
    { low: 0, high: 0.1, n: 1, meanForecast: 0, observed: 0 },
    { low: 0.2, high: 0.3, n: 1, meanForecast: 0.24, observed: 1 },
    { low: 0.3, high: 0.4, n: 1, meanForecast: 0.3, observed: 0 },
    { low: 0.7, high: 0.8, n: 2, meanForecast: near(0.73), observed: 0.5 },
    { low: 0.9, high: 1, n: 1, meanForecast: 1, observed: 1 },
  ]);
});

describe("a duel", () => {
  const duels = [{ id: 1, agent: "ann", name: "ANN", oldModel: "ann-0", newModel: "ann-1", date: "2026-10-09" }];
  const own = forecaster(
    "ann",
    times(11, () => 0.9),
  );
  const old = forecaster(
    "duel1-old",
    times(11, (index) => (index === 0 ? null : 0.7)),
  );

  test("compares its sides on the markets that both forecast, and changes no table", () => {
    const withDuel = standingsOf(publicRecord({ duels, sweeps: [sweep(0, yesMarkets(11), [own, old])] }));
    const without = standingsOf(publicRecord({ sweeps: [sweep(0, yesMarkets(11), [own])] }));
    expect(withDuel.duels[0].result).toMatchObject({
      n: 10,
      oldBrier: near(0.09),
      newBrier: near(0.01),
      newVsOld: { meanDiff: near(-0.08), signTestP: 0.001953125, verdict: "better" },
    });
    expect(withDuel.forecasts).toEqual(without.forecasts);
    expect(withDuel.forecastsByModel).toEqual(without.forecastsByModel);
  });

  test("has no result while one of its markets is open", () => {
    const sweeps = [sweep(0, [...yesMarkets(10), swept("last", "open")], [own, old])];
    expect(standingsOf(publicRecord({ duels, sweeps })).duels[0].result).toBeNull();
  });
});
