import { describe, expect, test } from "vitest";
import { fullRecord } from "../engine/publish/export/site.js";
import { contestant, forecaster, lockedOut, snapshot, sweep, swept } from "../support/invented-record.js";
import { brokenLinksOf, hostileSite, pagesOf, siteOf, steadyRecord, unusualSites, wordsOf } from "./sites.js";

describe("the home page's verdict", () => {
  test.each([
    [2, { ann: 0.9, bob: 0.1 }, "After 10 resolved questions, no agent is confirmed better or worse than the market."],
    [
      40,
      { ann: 0.9, bob: 0.1 },
      "After 200 resolved questions, ANN is confirmed better than the market, and BOB is confirmed worse.",
    ],
    [40, { ann: 0.5, bob: 0.1 }, "no agent is confirmed better than the market, and BOB is confirmed worse."],
    [40, { a: 0.9, b: 0.9, c: 0.9, d: 0.9 }, "A, B and 2 more are confirmed better than the market."],
    [2, { ann: 0.1, bob: 0.9 }, "BOB ranks first so far, but no lead over a rival is confirmed yet."],
    [40, { ann: 0.9, bob: 0.1 }, "ANN ranks first, and is confirmed to beat every ranked rival."],
    [40, { ann: 0.9, bob: 0.9, cat: 0.1 }, "ANN and BOB are level at the top."],
  ])("after %i days of %o", (days, chances, sentence) => {
    expect(wordsOf(siteOf(steadyRecord(days, chances)), "index.html")).toContain(sentence);
  });

  test.each([
    ["an empty home", "It is too early to say: no forecast has been scored yet."],
    ["day one", "It is too early to say: the agents have forecast 1 question with no result yet."],
    ["the pre-season", "play is practice until Season 1 begins, on 9 October 2026."],
  ])("with %s", (name, sentence) => {
    expect(wordsOf(unusualSites[name](), "index.html")).toContain(sentence);
  });
});

test("the standings give each agent's gap, rank, Brier score and coverage", () => {
  // (0.1² + 0.05² + 0.15²) / 3 = 0.0117, (0.6² + 0.55² + 0.65²) / 3 = 0.3617, and the crowd's 50% scores 0.25.
  const words = wordsOf(siteOf(steadyRecord(30, { ann: 0.9, bob: 0.4 })), "index.html");
  expect(words).toMatch(/ANN ann-1 .*-0\.2383 confirmed better 1 0\.0117 100%/);
  expect(words).toMatch(/BOB bob-1 .*\+0\.1117 .* 2 0\.3617 100%/);
});

test("an agent that has left keeps its page and its row, marked as retired", () => {
  const site = siteOf(steadyRecord(3, { ann: 0.6, bob: 0.9 }, { roster: [contestant("ann")] }));
  expect(wordsOf(site, "index.html")).toContain("BOB is now retired.");
  expect(wordsOf(site, "agents/bob.html")).toMatch(/retired/i);
});

test.each(Object.entries(unusualSites))("%s gets pages with no broken link and no missing value", (_name, make) => {
  const site = make();
  expect(brokenLinksOf(site)).toEqual([]);
  for (const path of [...pagesOf(site), "feed.xml", "csv/standings.csv"]) {
    expect(site.text(path), path).not.toMatch(/NaN|undefined|Infinity|\[object|Invalid Date|>null</);
  }
});

test("every page of a rehearsal says that it is one, as do its feed and its spreadsheet", () => {
  const [real, rehearsed] = [false, true].map((rehearsal) =>
    siteOf(steadyRecord(2, { ann: 0.9, bob: 0.1 }, { rehearsal })),
  );
  for (const path of pagesOf(rehearsed)) expect(rehearsed.text(path), path).toContain("<strong>Rehearsal.</strong>");
  expect(rehearsed.text("feed.xml")).toContain("<title>Rehearsal: AgentpitBench</title>");
  expect(rehearsed.text("csv/standings.csv")).toMatch(/^(\w+,){17}rehearsal,.*\r?\n([^,]*,){17}true,/);
  expect(real.text("index.html")).not.toMatch(/rehearsal/i);
});

test("a void or running round's page has no pick", () => {
  const site = siteOf(fullRecord());
  expect(wordsOf(site, "rounds/2.html")).toContain("Why ann chose it");
  for (const id of [7, 8, 12]) expect(site.text(`rounds/${id}.html`)).not.toMatch(/chose it|transcripts\//);
  expect(wordsOf(site, "rounds/7.html")).toContain("A stated reason");
});

test("text from agents, markets and the configuration stays text", () => {
  const site = hostileSite();
  for (const path of [...pagesOf(site), "feed.xml"]) {
    expect(site.text(path), path).not.toMatch(
      /<script|<img (?!class="badge")|href="javascript|\]\]>|\u202e|[^\P{Cc}\n]/u,
    );
  }
  expect(wordsOf(site, "rounds/1.html")).toContain(`<script>window.broken=1</script><img src=x onerror=x>"'&amp;`);
  for (const path of ["csv/standings.csv", "csv/forecasts-2026.csv"]) {
    expect(site.text(path)).toContain("'=1+1");
    expect(site.text(path)).not.toMatch(/(^|,)"?=/m);
  }
});

test("the forecasts' spreadsheet has a row for each outcome of each forecast", () => {
  const rows = siteOf(steadyRecord(1, { ann: 0.9 }))
    .text("csv/forecasts-2026.csv")
    .trimEnd()
    .split(/\r?\n/);
  expect(rows).toHaveLength(1 + 5 * 2);
  expect(rows[1]).toMatch(/^2026-10-09,ann,ann-1,.*,Yes,0\.9,0\.5,resolved,1,0\.01,0\.25,true,false,false$/i);
});

test("the methodology names the operator, and how the rules differ", () => {
  const { ruleBook } = snapshot();
  const site = siteOf(snapshot({ ruleBook: { ...ruleBook, rules: { ...ruleBook.rules, stake: 50 } } }));
  expect(wordsOf(site, "methodology.html")).toMatch(/Example Labs.*Holds no stake\..*differs.*stake 100 50/s);
  expect(wordsOf(site, "index.html")).toContain("does not play by the standard rules");
});

test("an agent that scores best on too few questions is not passed over in silence", () => {
  const runs = [forecaster("ann", [0.4, 0.4]), forecaster("bob", [0.9, null])];
  const site = siteOf(snapshot({ sweeps: [sweep(0, [swept("a"), swept("b")], runs)] }));
  expect(wordsOf(site, "index.html")).toContain("BOB scored better, but on too few questions for a rank.");
});

test("an outage that rests on the agent's own word is shown as that", () => {
  const runs = [forecaster("ann", [0.4]), { ...lockedOut("bob"), selfReported: true }];
  const site = siteOf(snapshot({ sweeps: [sweep(0, [swept("a")], runs)] }));
  for (const path of ["sweeps/2026-10-09.html", "agents/bob.html"])
    expect(wordsOf(site, path)).toContain("by its own account");
});

test.each([
  ["three agents", 3],
  ["a field too large to list", 6],
])("a pair with no interval yet is too early to call on every page, with %s", (_, size) => {
  const chances = Object.fromEntries([..."abcdef"].slice(0, size).map((key, index) => [key, 0.9 - index / 10]));
  const site = siteOf(steadyRecord(2, chances));
  const headToHead = wordsOf(site, "index.html").split("Head to head")[1];
  expect(headToHead).toMatch(
    size === 3 ? /A against B .*?Too early to call/ : /Too early to call Loses to A – – B , C , D , E , F –/,
  );
  expect(wordsOf(site, "pairs/a.vs.b.html")).toContain("Too early to call, on the 10 questions that both answered.");
  expect(wordsOf(site, "pairs/a.vs.b.html")).not.toMatch(/too close/i);
});

test("a cost that may be incomplete says ≥ on the home page and on its agent's", () => {
  const record = steadyRecord(3, { ann: 0.7, bob: 0.6 });
  for (const run of record.sweeps.flatMap(({ runs }) => runs))
    run.usage = { inputTokens: 1, outputTokens: 1, costUsd: run.agent === "ann" ? 2 : 3 };
  record.sweeps[0].runs[0].usage.isLowerBound = true;
  const site = siteOf(record);
  expect(wordsOf(site, "index.html").match(/(≥ )?\$\d\.00/g)).toEqual(["≥ $2.00", "$3.00"]);
  expect(wordsOf(site, "agents/ann.html")).toContain("Cost per sweep ≥ $2.00");
});

test("an agent's models go by the sweeps that count, and the CSV's `model` is the latest", () => {
  const day = (index: number, requestedModel: string, parts = {}) =>
    sweep(index, [swept(`m${index}`)], [forecaster("ann", [0.7], { requestedModel })], parts);
  const sweeps = [day(0, "trial", { season: null }), day(1, "old"), day(2, "next"), day(3, "next"), day(4, "old")];
  const site = siteOf(snapshot({ sweeps }));
  expect(wordsOf(site, "agents/ann.html")).toMatch(/next .* to .* 2 0\.\d+/);
  expect(wordsOf(site, "agents/ann.html")).not.toContain("trial");
  const row = site
    .text("csv/standings.csv")
    .split(/\r?\n/)
    .find((line) => line.startsWith("ann,"));
  expect(row).toMatch(/^ann,ANN,old,.*"old \(2\), next \(2\)"/);
});
