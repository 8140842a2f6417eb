import { expect, test } from "vitest";
import { writePages } from "../../src/engine/publish/export/pages.js";
import { fullRecord } from "../engine/publish/export/site.js";
import { forecaster, market, snapshot, sweep, swept, timeMs } from "../support/invented-record.js";
import { hostileSite, type Site, siteOf } from "./sites.js";

const [scores, outcomes] = ["csv/scores-2026.csv", "csv/forecasts-2026.csv"];

function rowsOf(site: Site, path: string): Record<string, string>[] {
  const rows = [[]];
  const text = site.text(path).replace(/^\ufeff/, "");
  for (const [, quoted, bare, end] of text.matchAll(/(?:"((?:[^"]|"")*)"|([^,\r]*))(,|\r\n)/g)) {
    rows.at(-1).push(quoted?.replaceAll('""', '"') ?? bare);
    if (end !== ",") rows.push([]);
  }
  const [head, ...others] = rows.slice(0, -1);
  return others.map((cells) => Object.fromEntries(head.map((name, index) => [name, cells[index]])));
}

test("the mean of the scores that count is the published Brier score", () => {
  const site = siteOf(fullRecord(3));
  const published = rowsOf(site, "csv/standings.csv").filter(({ brier }) => brier !== "");
  expect(published.map(({ agent }) => agent).sort()).toEqual(["ann", "bob"]);
  for (const { agent, n, brier } of published) {
    const own = rowsOf(site, scores).filter((row) => row.agent === agent && row.counts === "true");
    expect(own).toHaveLength(Number(n));
    expect(own.reduce((sum, row) => sum + Number(row.brier), 0) / own.length).toBeCloseTo(Number(brier), 4);
  }
});

test("a forecast has one row, with the requested model where none was reported, and a mark for Excel", () => {
  const three = market("m", { question: "कौन जीतेगा?", outcomes: ["A", "B", "C"], prices: [0.5, 0.3, 0.2] });
  const run = forecaster("ann", [[0.1, 0.7, 0.2], 0.6], { requestedModel: "asked", reportedModel: null });
  const site = siteOf(snapshot({ sweeps: [sweep(0, [swept(three, "B"), swept("o", "open")], [run])] }));
  expect(rowsOf(site, scores)).toMatchObject([
    { model: "asked", question: "कौन जीतेगा?", winner: "B", winner_probability: "0.7", crowd_winner_probability: "0.3" },
    { state: "open", winner: "", winner_probability: "", brier: "", counts: "false" },
  ]);
  expect(rowsOf(site, outcomes).map(({ model }) => model)).toEqual(Array(3 + 2).fill("asked"));
  expect(site.text(scores)).toMatch(/^\ufeffdate,/);
  expect(site.text(outcomes)).toMatch(/^date,/);
});

test.each([scores, outcomes])("%s marks what the operator voided, apart from what the exchange cancelled", (path) => {
  const voided = { atMs: timeMs(3), reason: "A stated reason", code: null, params: null };
  const sweeps = [
    sweep(0, [swept("a"), { ...swept("b"), void: voided }, swept("c", "void")], [forecaster("ann", [0.6, 0.6, 0.6])]),
    sweep(1, [swept("d")], [forecaster("ann", [0.6])], { void: voided }),
  ];
  const rows = rowsOf(siteOf(snapshot({ sweeps })), path).map((row) => `${row.market_id} ${row.state} ${row.voided}`);
  expect([...new Set(rows)]).toEqual(["a resolved false", "b resolved true", "c void false", "d resolved true"]);
});

test("Pitboss knows the file with the mark as its own", () => {
  const site = siteOf(fullRecord(3));
  const whole = site.text(scores);
  site.write(scores, whole.slice(0, 200));
  expect(writePages(site.dir).blocked).toEqual([]);
  expect(site.text(scores)).toBe(whole);
});

test("no cell of the scores is a formula", () => {
  const [row] = rowsOf(hostileSite(), scores);
  for (const column of ["model", "question", "category", "winner"]) expect(row[column]).toMatch(/^'=1\+1/);
});

test("the data page explains each column of each spreadsheet, and no other", () => {
  const site = siteOf(fullRecord());
  const explained = [...site.text("data.html").matchAll(/href="([^"]*\.csv)".*?<dl class="terms">(.*?)<\/dl>/gs)];
  expect(explained.map(([, path]) => path)).toEqual(["csv/standings.csv", scores, outcomes, "data/bets.csv"]);
  for (const [, path, terms] of explained) {
    const names = [...terms.matchAll(/<code>(\w+)<\/code>/g)].map(([, name]) => name);
    expect(names.sort(), path).toEqual(Object.keys(rowsOf(site, path)[0]).sort());
  }
});
