import { expect, test } from "vitest";
import { fullRecord, siteAt } from "../engine/publish/export/site.js";
import {
  bettor,
  following,
  forecaster,
  market,
  round,
  snapshot,
  sweep,
  swept,
  timeMs,
  voided,
} from "../support/invented-record.js";
import { scratchDir } from "../support/scratch.js";
import { brokenLinksOf, type Site, siteOf, translatedSiteOf, wordsOf } from "./sites.js";

// The season starts on 9 October 2026, so day 25 is 3 November.
const derby = market("derby", { question: "Spread: Ashby", outcomes: ["Ashby", "Brill"], closesAtMs: timeMs(25, 19) });
const rain = market("rain", { question: "Will it rain?", closesAtMs: timeMs(2, 12) });
const sweeps = [
  sweep(0, [swept(derby, "Brill", timeMs(25, 22)), swept(rain, "No", timeMs(2, 13))], [forecaster("ann", [0.4, 0.4])]),
  sweep(1, [swept(derby, "Brill", timeMs(25, 22))], [forecaster("ann", [0.3])]),
];
const onDerby = (id: number) => round(id, "Brill", [bettor("ann", "Brill", 160)], { market: derby });

function rowsWith(site: Site, path: string, text: string) {
  return [...site.text(path).matchAll(/<tr.*?<\/tr>/gs)].map(([row]) => row).filter((row) => row.includes(text));
}

function linksIn(markup: string) {
  return [...markup.matchAll(/href="([^"]*)"/g)].map(([, href]) => href);
}

test("a market is one entry in the month of its close, which leads to all of its plays in every language", () => {
  const site = translatedSiteOf(snapshot({ sweeps, rounds: [onDerby(1), onDerby(2)] }));
  const plays = ["sweeps/2026-10-09.html#q1", "sweeps/2026-10-10.html#q1", "rounds/1.html", "rounds/2.html"];
  expect(rowsWith(site, "questions/2026-11.html", "Ashby").map(linksIn)).toEqual([plays.map((to) => `../${to}`)]);
  expect(rowsWith(site, "ta/questions/2026-11.html", "Ashby").map(linksIn)).toEqual([plays.map((to) => `../../${to}`)]);
  expect(wordsOf(site, "questions/2026-11.html")).toMatch(
    /3 November 2026 .* Spread: Ashby Ashby \/ Brill .* 19:00 Brill/,
  );
  expect(wordsOf(site, "questions/2026-10.html")).toContain("Will it rain? 12:00 No");
  expect(wordsOf(site, "questions/2026-10.html")).not.toContain("Ashby");
  expect(brokenLinksOf(site).filter((link) => /^(\w+\/)?questions/.test(link))).toEqual([]);
});

test("a round and the sweeps of its market link to each other, even once it is void", () => {
  const site = siteOf(snapshot({ sweeps, rounds: [voided(onDerby(1))] }));
  expect(linksIn(site.text("rounds/1.html")).filter((href) => href.includes("#q"))).toEqual([
    "../sweeps/2026-10-09.html#q1",
    "../sweeps/2026-10-10.html#q1",
  ]);
  expect(rowsWith(site, "sweeps/2026-10-09.html", "rounds/1.html")).toEqual([expect.stringContaining('id="q1"')]);
});

test("a void round and a sweep lead to their incidents, and the void is worded from its code", () => {
  const [plain] = fullRecord().incidents;
  const incidents = [
    { ...plain, id: 1, roundId: 1 },
    { ...plain, id: 2, title: "Voided the sweep of 2026-10-10" },
  ];
  const played = voided(onDerby(1), "market");
  const coded = {
    ...played,
    void: { ...played.void, reason: "Run `pitboss settle`", code: "market_cancelled", params: {} },
  };
  const site = siteOf(snapshot({ sweeps, rounds: [coded], incidents }));
  const incidentsOf = (path: string) => linksIn(site.text(path)).filter((href) => href.includes("#incident"));
  expect(["rounds/1.html", "sweeps/2026-10-09.html", "sweeps/2026-10-10.html"].map(incidentsOf)).toEqual([
    ["../incidents/2026-10.html#incident-1"],
    [],
    ["../incidents/2026-10.html#incident-2"],
  ]);
  expect(wordsOf(site, "rounds/1.html")).toContain("It counts for nobody. The market was cancelled.");
  expect(wordsOf(site, "rounds/1.html")).not.toContain("`");
});

test("the index gives no result for a round that is void or being played", () => {
  const running = round(2, "No", [bettor("ann", "No", 160)], { market: rain, state: "running" });
  const site = siteOf(snapshot({ rounds: [voided(onDerby(1)), running] }));
  expect(wordsOf(site, "questions/2026-11.html")).toContain("Round 1 (Void) 19:00 Void");
  expect(wordsOf(site, "questions/2026-10.html")).toContain("Round 2 12:00 Being played");
});

test("a void market and a withdrawn transcript lead from their incidents to their sweep, and the index marks the void", () => {
  const [plain] = fullRecord().incidents;
  const incidents = [
    { ...plain, id: 1, roundId: null, params: { date: "2026-10-09", market_id: "rain" } },
    { ...plain, id: 2, roundId: null, params: { path: "transcripts/sweep/2026-10-09/ann.txt" } },
  ];
  const [first, second] = sweeps;
  const choice = { reason: "A stated reason", atMs: timeMs(3), code: null, params: null };
  const markets = [first.markets[0], { ...first.markets[1], void: choice }];
  const site = siteOf(snapshot({ sweeps: [{ ...first, markets }, second], incidents }));
  expect(site.text("incidents.html")).toContain('<a href="sweeps/2026-10-09.html#q2">Will it rain?</a>');
  expect(linksIn(site.text("sweeps/2026-10-09.html")).filter((href) => href.includes("#incident"))).toHaveLength(2);
  expect(wordsOf(site, "questions/2026-10.html")).toContain("Will it rain? Sweep of 9 Oct 2026 (Void) 12:00 No");
  expect(wordsOf(site, "questions/2026-11.html")).not.toContain("Void");
});

test("a sweep gives each market's close and the time of its result", () => {
  expect(wordsOf(siteOf(snapshot({ sweeps })), "sweeps/2026-10-09.html")).toContain(
    "Closes 3 Nov 2026, 19:00 UTC Brill 3 Nov 2026, 22:00 UTC",
  );
});

test("a new round reads only the sweeps of its month, and its pages are those of a fresh export", () => {
  const december = sweep(60, [swept(market("late", { closesAtMs: timeMs(61) }))], [forecaster("ann", [0.5])]);
  const january = sweep(90, [swept(market("later", { closesAtMs: timeMs(91) }))], [forecaster("ann", [0.5])]);
  const before = snapshot({ sweeps: [...sweeps, december, january] });
  const after = following(before, snapshot({ sweeps: before.sweeps, rounds: [onDerby(1)] }));
  const ledger = after.ledger();
  const datesRead = new Set<string>();
  const watched = {
    ...after,
    revision: "later",
    ledger: () => ledger,
    sweepOn(date: string) {
      datesRead.add(date);
      return after.sweepOn(date);
    },
    get sweeps() {
      throw new Error("Every sweep was read.");
    },
  };
  const [site, request] = [siteAt(), { pages: true, cacheDir: scratchDir() }];
  site.export(before, request);
  site.export(watched, request);
  expect([...datesRead].sort()).toEqual(["2026-10-09", "2026-10-10"]);
  const fresh = siteOf(after);
  for (const path of fresh.files().filter((each) => /^(questions|sweeps|rounds)\//.test(each)))
    expect(site.text(path), path).toBe(fresh.text(path));
});

// The crowd gives Yes 50%, and scores 0.25. A forecast of 90% scores 0.01, and one of 60% scores 0.16.
test.each([
  ["skipped a question", [forecaster("ann", [0.6, 0.6]), forecaster("bob", [0.9, null])], "BOB answered only 1 of 2"],
  ["tied", [forecaster("ann", [0.9, 0.9]), forecaster("bob", [0.9, 0.9])], "ANN BOB"],
])("the day's best is the lowest gap on that day's page, though it %s", (_case, runs, best) => {
  const even = ["a", "b"].map((id) => swept(market(id, { prices: [0.5, 0.5] })));
  const site = siteOf(snapshot({ sweeps: [sweep(0, even, runs)] }));
  expect(wordsOf(site, "sweeps/index.html")).toMatch(new RegExp(`2 of 2 ${best} [-−]0.2400`));
  expect(wordsOf(site, "sweeps/2026-10-09.html")).toMatch(/BOB bob-1 \d of 2 0.0100 [-−]0.2400/);
});

test("only the index of questions tells the reader to open a month", () => {
  const site = siteOf(snapshot({ sweeps: [sweep(0, [swept("a")], [forecaster("ann", [0.7])])] }));
  expect(wordsOf(site, "questions/index.html")).toContain("To find one, open its month and use");
  expect(wordsOf(site, "questions/2026-10.html")).toContain("closes. To find one, use your browser’s search.");
});
