import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { NewerFormat } from "../../../src/record/formats.js";
import { bettor, forecaster, market, round, snapshot, sweep, swept, timeMs } from "../../support/invented-record.js";
import { exported, fullRecord } from "../publish/export/site.js";
import { check, findingsOf } from "./check.js";

test("an honest export passes, with what had to be taken on trust", async () => {
  const verification = await check(exported(fullRecord()));
  expect(verification).toMatchObject({ ok: true, kind: "export", discrepancies: [], forecasts: 11 + 11 + 18 + 5 });
  expect(verification.takenOnTrust.join("\n")).toMatch(
    /result, its time and its close.*unscored markets \(3\).*no earlier stamp.*recorded afterwards.*void rounds \(3, with 1 by/s,
  );
});

test("so does the export of a home that has not played", async () => {
  expect(await check(exported(snapshot()))).toMatchObject({ ok: true, forecasts: 0 });
});

test("so does one whose CSV was checked out with other line endings", async () => {
  const site = exported(fullRecord());
  site.write("data/bets.csv", site.text("data/bets.csv").replaceAll("\r\n", "\n"));
  expect(await findingsOf(site)).toBe("");
});

describe("any one change fails", () => {
  const site = exported(fullRecord());
  const dates = site.json("data/sealed.json").map((seal) => seal.date);

  /** A changed byte may also raise `seal_format`, which is refused. */
  async function holds() {
    try {
      return (await check(site)).ok;
    } catch (error) {
      if (error instanceof NewerFormat) return false;
      throw error;
    }
  }

  async function expectToFail(path: string, spoil: () => void, label: string) {
    const original = readFileSync(join(site.dir, path));
    spoil();
    const ok = await holds();
    site.write(path, original);
    expect(ok, `${path} ${label}`).toBe(false);
  }

  /** The way to every value in a document that is not a list or an object. */
  function leavesOf(value, steps = []) {
    if (typeof value !== "object" || value === null) return [{ steps, value }];
    return Object.entries(value).flatMap(([key, member]) => leavesOf(member, [...steps, key]));
  }

  async function expectChangesToFail(
    paths: string[],
    chosen: (way: string, value: unknown) => boolean,
    numRuns: number,
  ) {
    const leaves = paths.flatMap((path) =>
      leavesOf(site.json(path))
        .filter(({ steps, value }) => value !== null && chosen(steps.join("."), value))
        .map((leaf) => ({ path, ...leaf })),
    );
    const changed = (value, step: number) => {
      if (typeof value === "number") return value + step;
      return typeof value === "boolean" ? !value : ({ Yes: "No", better: "worse" }[value] ?? "Yes");
    };
    const property = fc.asyncProperty(
      fc.constantFrom(...leaves),
      fc.constantFrom(0.0001, -0.0001, 1),
      async ({ path, steps, value }, step) => {
        const change = (json) => {
          steps.slice(0, -1).reduce((parent, key) => parent[key], json)[steps.at(-1)] = changed(value, step);
        };
        await expectToFail(path, () => site.edit(path, change), steps.join("."));
      },
    );
    await fc.assert(property, { seed: 1, numRuns });
  }

  test("of a sealed byte", async () => {
    const property = fc.asyncProperty(
      fc.constantFrom(...dates),
      fc.nat(),
      fc.integer({ min: 1, max: 255 }),
      async (date, at, flip) => {
        const path = `data/forecasts/${date}.json`;
        const bytes = readFileSync(join(site.dir, path));
        bytes[at % bytes.length] ^= flip;
        await expectToFail(path, () => site.write(path, bytes), `at ${at}`);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });

  test("of a figure or verdict in a table", async () => {
    const onTrust = /^(usage|generated_at|updated_at)/;
    const paths = ["metrics", "leaderboard", "reports"].map((name) => `data/${name}.json`);
    await expectChangesToFail(
      paths,
      (way, value) => !onTrust.test(way) && (typeof value !== "string" || way.endsWith("verdict")),
      150,
    );
  });

  test("of a swept market's score or result", async () => {
    const paths = dates.map((date) => `data/results/${date}.json`);
    await expectChangesToFail(paths, (way) => /brier|winner|payouts|scored/.test(way), 80);
  });

  test("of a round's result, fill or profit", async () => {
    await expectChangesToFail(["data/rounds.json"], (way) => /winner|payout|pnl|won|_filled|avg_price/.test(way), 80);
  });

  test.each(dates)("of dropping %s, with its files and its line", async (date) => {
    const spoilt = exported(fullRecord());
    for (const dir of ["forecasts", "results"]) rmSync(join(spoilt.dir, `data/${dir}/${date}.json`));
    spoilt.write(
      "data/sealed.json",
      JSON.stringify(spoilt.json("data/sealed.json").filter((seal) => seal.date !== date)),
    );
    expect(await findingsOf(spoilt)).toMatch(
      date === dates[0] ? /sealed_forecasts has 4 items, but should have 3/ : /the chain is broken/,
    );
  });

  test("and the export passes again once it is undone", async () => {
    expect(await findingsOf(site)).toBe("");
  });
});

describe("a discrepancy is named", () => {
  const editing = (path: string, change) => (site) => site.edit(`data/${path}.json`, change);
  const set = (path: string, pick, values) => editing(path, (json) => Object.assign(pick(json), values));
  test.each([
    [
      "a better mean",
      set("metrics", (json) => json.forecast_accuracy.agents[0], { brier: 0.01 }),
      'data/metrics.json: $.forecast_accuracy.agents[agent="ann"].brier is 0.01, but should be 0.0367',
    ],
    [
      "a better profit",
      set("rounds", (json) => json.at(-2).entries[0], { pnl: 61 }),
      'data/rounds.json: $[round_id=2].entries[agent="ann"].pnl is 61, but should be 60',
    ],
    [
      "a result changed together with its payouts",
      set("results/2026-10-09", (json) => json.markets[0], { winner: "No", payouts: [0, 1] }),
      'round 11 was won by "Yes", but by "No" in the sweep of 2026-10-09',
    ],
    [
      "a market scored though it resolved before its seal",
      set("results/2026-10-09", (json) => json.markets[1], { resolved_at: timeMs(0, 7) / 1000 }),
      'market "0-2" is scored, but had resolved by the time of sealing',
    ],
    [
      "an agent's failure passed off as infrastructure",
      set("results/2026-10-09", (json) => json.runs[2], { status: "infra" }),
      'runs[agent="cat"].status is "infra", but should be "failed"',
    ],
    [
      "a wrong count",
      set("sealed", (json) => json[0], { forecasts: 6 }),
      "holds 5 forecasts, but data/sealed.json lists 6",
    ],
    ["a dropped round", editing("rounds", (json) => json.splice(5, 1)), "round 8 stands where round 7 should"],
    [
      "a dropped contestant",
      set("methodology", (json) => json, { former_contestants: [] }),
      '"cat", who is on no roster',
    ],
    ["a dropped duel", editing("metrics", (json) => json.launch_day_duels.shift()), '"duel1-old", who is on no roster'],
    [
      "a moved season",
      set("methodology", (json) => json, { seasons: ["2026-10-10"] }),
      '2026-10-09.json: $.season is "2026-10-09"',
    ],
    [
      "a changed rule that is not owned up to",
      set("methodology", (json) => json.rules, { stake: 5 }),
      "differences has 0 items",
    ],
    [
      "a hidden rehearsal mark",
      set("methodology", (json) => json, { rehearsal: true }),
      "rehearsal is false, but should be true",
    ],
    [
      "a running round's pick",
      set("rounds", (json) => json[0].entries[0], { rationale: "Owls" }),
      'is "Owls", but should be null',
    ],
    [
      "a profit in the CSV",
      (site) => site.write("data/bets.csv", site.text("data/bets.csv").replace(",60.0,", ",600.0,")),
      "data/bets.csv, line 4 does not agree",
    ],
    [
      "a sealed file left off the list",
      editing("sealed", (json) => json.shift()),
      "2026-10-13.json is not in data/sealed.json",
    ],
    [
      "a missing transcript",
      (site) => rmSync(join(site.dir, "transcripts/2/bob.txt")),
      "transcripts/2/bob.txt is missing",
    ],
  ])("%s", async (_, spoil, discrepancy) => {
    const site = exported(fullRecord());
    spoil(site);
    expect(await findingsOf(site)).toContain(discrepancy);
  });
});

describe("a record that adds up but breaks the rules fails", () => {
  const swept1 = (day: number) => sweep(day, [swept("1")], [forecaster("ann", [0.9])]);
  const played = (id: number, overrides = {}) =>
    round(id, "Yes", [bettor("ann", "Yes", 160, 100, overrides)], { market: market("1"), status: swept("1").status });
  test.each([
    [{ sweeps: [swept1(0), swept1(1)] }, "was already swept on 2026-10-09"],
    [{ rounds: [played(1), played(2)] }, "round 2 is the second on its market"],
    [{ rounds: [played(1, { limitMicros: 600_000 })] }, "above its limit price"],
    [{ rounds: [played(1, { outcome: "Maybe" })] }, "on an outcome that it lacks"],
    [
      { sweeps: [sweep(-1, [swept("1")], [forecaster("ann", [0.9])])], rounds: [played(1)] },
      "is not marked swept_before",
    ],
  ])("case %#", async (parts, discrepancy) => {
    expect((await check(exported(snapshot(parts, 1)))).discrepancies).toEqual([expect.stringContaining(discrepancy)]);
  });
});

test("a history rewritten whole passes by itself, but not against a hash noted earlier", async () => {
  const record = fullRecord();
  const noted = exported(record).json("data/sealed.json")[0].sha256;
  const rewritten = exported(snapshot({ ...record, sweeps: record.sweeps.slice(0, 3) }, 1));
  expect((await check(exported(record), { sha256: noted.toUpperCase() })).ok).toBe(true);
  expect((await check(rewritten)).ok).toBe(true);
  expect((await check(rewritten, { sha256: noted })).discrepancies).toEqual([
    `data/sealed.json has no seal, and the ledger no line, with SHA-256 ${noted}`,
  ]);
});
