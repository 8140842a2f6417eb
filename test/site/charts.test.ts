import { expect, test } from "vitest";
import type { Series } from "../../src/contract/standings.js";
import { thinned } from "../../src/record/stats/aggregate.js";
import { bettor, round, timeMs } from "../support/invented-record.js";
import { hostileSite, pagesOf, type Site, siteOf, steadyRecord, unescaped } from "./sites.js";

const chartsOf = (site: Site) => site.files().filter((path) => path.startsWith("charts/"));
const linesOf = (site: Site, path: string) =>
  [...site.text(path).matchAll(/<text[^>]*>([^<]*)</g)].map(([, line]) => unescaped(line));
const drawnWordsOf = (site: Site, name: string) => linesOf(site, `charts/${name}.svg`).join(" ");

const rounds = [round(1, "Yes", [bettor("ann", "Yes", 160)]), round(2, "No", [bettor("ann", "Yes", 160)])];
const recordWith = (parts = {}) => steadyRecord(3, { ann: 0.9, bob: 0.5 }, { rounds, ...parts });

test.each([3, 48, 49, 95, 260, 5000])("thinning %i points keeps the ends, the highest and the lowest", (length) => {
  for (const peak of [0, 1, Math.floor(length / 3), length - 2]) {
    const series: Series = Array.from({ length }, (_, index) => [index, Math.sin(index)]);
    series[peak][1] = 9;
    series[peak + 1][1] = -9;
    const kept = thinned(series, 48);
    expect(kept.length).toBeLessThanOrEqual(48);
    expect(kept).toEqual(expect.arrayContaining([series[0], series[peak], series[peak + 1], series.at(-1)]));
    expect(kept).toEqual(kept.toSorted(([left], [right]) => left - right));
  }
});

test("each chart's file is linked from a page, and stands alone with its verdict, sample, date and source", () => {
  const site = siteOf(recordWith({ rehearsal: true }));
  const names = [
    ...["ann.calibration", "ann.gap", "ann.profit", "bob.calibration", "bob.gap"].map((name) => `agents-${name}`),
    "index.standings",
    "pairs-ann.vs.bob.gap",
  ];
  expect(chartsOf(site)).toEqual(names.map((name) => `charts/${name}.svg`));
  const pages = pagesOf(site).map(site.text).join("");
  for (const name of names) {
    expect(pages).toContain(`charts/${name}.svg"`);
    expect(site.text(`charts/${name}.svg`)).not.toContain("var(");
    expect(drawnWordsOf(site, name)).toMatch(/^Rehearsal.*ANN|^Rehearsal.*BOB/);
    expect(drawnWordsOf(site, name)).toMatch(
      /Results up to 1[01] October 2026 · Source: AgentpitBench · https:\/\/bench\.example\/$/,
    );
  }
  expect(drawnWordsOf(site, "agents-ann.gap")).toContain("after 15 scored questions: looks better, not confirmed");
  expect(drawnWordsOf(site, "pairs-ann.vs.bob.gap")).toContain("Too early to call, on the 15 questions");
  expect(drawnWordsOf(site, "agents-ann.profit")).toContain("-40.00 game tokens, after 2 betting rounds");
  expect(drawnWordsOf(site, "index.standings")).toMatch(/ANN 15 questions -0\.2383 rank 1.* not confirmed/);
});

test("a new round changes only the chart of profit", () => {
  const before = siteOf(recordWith());
  const after = siteOf(
    recordWith({ rounds: [...rounds, round(99, "Yes", [bettor("ann", "Yes", 160)])], takenAtMs: timeMs(9) }),
  );
  const changed = chartsOf(after).filter((path) => after.text(path) !== before.text(path));
  expect(changed).toEqual(["charts/agents-ann.profit.svg"]);
  expect(after.text(changed[0])).not.toContain("Rehearsal");
});

test("a hostile name stays text in a chart's file, and is cut to fit", () => {
  const site = hostileSite();
  expect(chartsOf(site)).toContain("charts/pairs-ann.vs.bob.gap.svg");
  for (const path of chartsOf(site)) {
    expect(site.text(path)).not.toMatch(/<script|<img|\]\]>|\u202e/);
    // The smallest type is 11.5 px, a W is about an em wide, and a line has 736 px.
    for (const line of linesOf(site, path)) expect(line).not.toContain("W".repeat(64));
  }
  expect(drawnWordsOf(site, "agents-ann.gap")).toContain("=1+1</title>");
});
