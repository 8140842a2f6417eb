import { describe, expect, test } from "vitest";
import { bettingColumn } from "../../src/record/figures/betting.js";
import { usageColumn } from "../../src/record/figures/usage.js";
import { waitWords } from "../../src/site/early-signs.js";
import { english } from "../../src/site/language/language.js";
import { englishWords, wordsIn } from "../../src/site/language/words.js";
import { crowdMargins, pairMargins } from "../../src/site/margins.js";
import { contestant, forecaster, market, snapshot, sweep, swept, timeMs } from "../support/invented-record.js";
import { siteOf, steadyRecord, unusualSites, wordsOf } from "./sites.js";

const homeOf = (record) => wordsOf(siteOf(record), "index.html");

test("a long list of names in a verdict ends in a count", () => {
  expect(homeOf(steadyRecord(20, { a: 0.9, b: 0.9, c: 0.9, d: 0.9 }))).toContain(
    "A, B and 2 more are level at the top.",
  );
});

test("a leader that has left is said to be retired, and awaits no verdict", () => {
  const home = homeOf(steadyRecord(3, { ann: 0.6, bob: 0.9 }, { roster: [contestant("ann")] }));
  expect(home).toMatch(/BOB ranks first so far[^.]*\. BOB is now retired\./);
  expect(home).toContain("meanwhile ANN has views of its own.");
  expect(home).toContain("no estimate a retired agent plays no more");
});

test("a shared link to the home page or a pair says what the benchmark is, and has its picture", () => {
  const site = siteOf(steadyRecord(2, { ann: 0.9, bob: 0.1 }));
  for (const [path, card] of [
    ["index.html", "home"],
    ["pairs/ann.vs.bob.html", "pairs-ann.vs.bob"],
  ]) {
    expect(/name="description" content="([^"]*)"/.exec(site.text(path))?.[1]).toMatch(/\bAI\b.*\bmarket/);
    expect(site.text(path)).toContain(`cards/${card}.png"`);
  }
  expect(wordsOf(site, "pairs/ann.vs.bob.html")).toMatch(/Too early to call, on the 10 questions.*no margin yet/);
  expect(wordsOf(site, "index.html")).toMatch(/ANN against BOB .*?no margin yet Too early to call/);
});

test("a better gap with a lower rank is explained", () => {
  // Against the crowd's 0.25, 80% gains 0.21 on each of ten questions, and 85% gains 0.2275 on nine of them.
  const markets = [..."abcdefghij"].map((id) => swept(market(id, { prices: [0.5, 0.5] })));
  const runs = [forecaster("ann", Array(10).fill(0.8)), forecaster("bob", [...Array(9).fill(0.85), null])];
  expect(homeOf(snapshot({ sweeps: [sweep(0, markets, runs)] }))).toMatch(
    /BOB has a better gap than ANN, yet ranks lower\..*which gives ANN -0\.2100 and BOB -0\.204[78]\./,
  );
  expect(homeOf(steadyRecord(2, { ann: 0.8, bob: 0.85 }))).not.toContain("yet ranks lower");
});

describe("what is known before a verdict", () => {
  test("a copy, a good sign and a bad one, with their limit", () => {
    const record = steadyRecord(3, { ann: 0.7, bob: 0.3, cat: 0.5 });
    for (const { markets, runs } of record.sweeps) {
      for (const each of markets) each.closingPricesMicros = [700_000, 300_000];
      runs[2] = forecaster("cat", Array(5).fill(0.5));
    }
    const home = homeOf(record);
    const [top] = home.split("Each agent against the crowd");
    expect(top).toContain("ANN and BOB have views of their own. CAT copies the market’s price.");
    expect(top).toContain("too few results to say when a verdict will come");
    expect(top).toMatch(/good for ANN:.*bad for BOB:.*cannot see what the market never learns/);
    // (0² + 0.05² + 0.05²) / 3 − 0.2² = −0.038333, and (0.4² + 0.35² + 0.45²) / 3 − 0.2² = 0.121667.
    expect(home).toContain("ANN 20.0 points views of its own no estimate too few results so far good -0.038333, on 15");
    expect(home).toMatch(/BOB 20\.0 points .*? bad \+0\.121667/);
    expect(home).toMatch(/CAT 0\.0 points a copy .*? no sign a copy/);
    expect(home).toContain("0.0000 copies the price");
  });

  test("the wait is the published one, and gives way to the verdict", () => {
    // Nothing is confirmed before 14 sweeps, however plain the gap.
    const site = siteOf(steadyRecord(10, { ann: 0.9, bob: 0.1 }));
    expect(wordsOf(site, "index.html")).toContain(
      "is at least 4 sweeps away. It would concern ANN and BOB, and need not be a win.",
    );
    expect(wordsOf(site, "pairs/ann.vs.bob.html")).toContain(
      "Verdict at this rate in at least 4 sweeps a verdict needs 14 sweeps",
    );
    const later = siteOf(steadyRecord(14, { ann: 0.9, bob: 0.1 }));
    expect(wordsOf(later, "index.html")).not.toContain("meanwhile");
    expect(wordsOf(later, "pairs/ann.vs.bob.html")).not.toContain("at this rate");
  });

  test("a wait past the fourteenth sweep is an estimate, and no minimum", () => {
    expect(waitWords({ sweepsToVerdict: 5, noEstimate: null }, 10, false, englishWords)).toEqual(["in 5 sweeps", null]);
  });

  test.each([
    ["too-far", "over 1,000 sweeps away", "the gap is too small"],
    ["no-gap", "no estimate", "there is no gap to confirm"],
    ["strict-reading", "no estimate", "the strict reading would not confirm it"],
  ] as const)("no estimate for the reason %s", (noEstimate, ...said) => {
    expect(waitWords({ sweepsToVerdict: null, noEstimate }, 20, false, englishWords)).toEqual(said);
  });

  test("an older format has none of it", () => {
    const home = wordsOf(unusualSites["format 1"](), "index.html");
    expect(home).toContain("Each agent against the crowd");
    expect(home).not.toMatch(/meanwhile|at this rate|early sign|strict reading/i);
  });
});

test("a verdict that only the strict reading withholds is said to be so", () => {
  // The operator voids the 20 days on which the two have each other's luck.
  const record = steadyRecord(40, { ann: 0.9, bob: 0.1 });
  for (const [day, played] of record.sweeps.entries()) {
    if (day % 2 === 0) continue;
    const [ann, bob] = played.runs;
    [ann.answers, bob.answers] = [bob.answers, ann.answers];
    played.void = { atMs: timeMs(40), reason: "A stated reason", incidentId: null };
  }
  const site = siteOf(record);
  const home = wordsOf(site, "index.html");
  expect(home).toContain("ANN ranks first so far, but against BOB the strict reading confirms nothing.");
  expect(home).toContain("The operator voided 20 sweeps.");
  expect(home).toContain("Only the strict reading withholds a verdict on ANN");
  expect(home).toContain("looks better, but not confirmed by the strict reading");
  expect(wordsOf(site, "pairs/ann.vs.bob.html")).toContain(
    "ANN leads BOB on the 100 questions that both answered, but the strict reading does not confirm it.",
  );
});

test("an end that rounds to zero reads differently in a win and in none", () => {
  const pair = (interval, winner) => pairMargins({ a: "ann", interval, winner, strict: { interval } }, englishWords);
  expect(pair([-0.02, 0], "ann")).toEqual({ sequence: "-0.0200 to just below 0", strict: "-0.0200 to just below 0" });
  expect(pair([-0, 0.02], "bob").sequence).toBe("just above 0 to +0.0200");
  expect(pair([0, 0], "ann").sequence).toBe("just below 0");
  expect(pair([-0.02, 0], null).sequence).toBe("-0.0200 to 0.0000");
  const comparison = { ci: [-0.01, 0], sequence: [-0.02, 0], strict: { interval: null }, verdict: "better" };
  expect(crowdMargins({ ...comparison, confirmed: false }, englishWords)).toEqual({
    likely: "-0.0100 to just below 0",
    sequence: "-0.0200 to 0.0000",
    strict: "no margin yet",
  });
});

test.each([
  [1234.6, 10_000, 0.1235, "+12.3%"],
  [1235.4, 10_000, 0.1235, "+12.4%"],
  [-1234.6, 10_000, -0.1235, "-12.3%"],
  [0.12, 1, 0.1249, "+12.5%"],
  [0, 0, 0, "0.0%"],
])("a profit of %d on %d is rounded once", (profit, staked, roi, shown) => {
  expect(bettingColumn.roi.siteText({ name: "Ann", profit, staked, roi }, englishWords)).toBe(shown);
});

test("an unknown cost is said in the page's language", () => {
  const words = wordsIn({ ...english, code: "tr", messages: { unknown: "bilinmiyor" } });
  expect(usageColumn.sweepCostUsd.siteText({ sweepCostUsd: null }, words)).toBe("bilinmiyor");
  expect(usageColumn.costUsd.siteText({ costUsd: 0.001, isLowerBound: true }, words)).toBe("bilinmiyor");
});
