import { renameSync, rmSync, symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { execaSync } from "execa";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Refusal } from "../../../src/contract/failure.js";
import { forecaster, snapshot, sweep, swept } from "../../support/invented-record.js";
import { scratchDir } from "../../support/scratch.js";
import { exported, fullRecord, siteAt } from "../publish/export/site.js";
import { check, findingsOf } from "./check.js";

function linkOut(site, path: string) {
  const outside = join(site.dir, "moved");
  renameSync(join(site.dir, path), outside);
  symlinkSync(outside, join(site.dir, path));
}

function makePipe(site, path: string) {
  rmSync(join(site.dir, path));
  execaSync("mkfifo", [join(site.dir, path)]);
}

describe("an untrusted export", () => {
  const rounds = "data/rounds.json";
  test.each([
    ["a linked file", (site) => linkOut(site, rounds), "data/rounds.json is a link"],
    ["a linked folder", (site) => linkOut(site, "data/forecasts"), "data/forecasts is a link"],
    ["a pipe", (site) => makePipe(site, rounds), "not a plain file"],
    ["a huge file", (site) => truncateSync(join(site.dir, rounds), 2 ** 32), "over the limit"],
    ["deep nesting", (site) => site.write(rounds, "[".repeat(100_000)), "nested more than 16 deep"],
    ["a flood of values", (site) => site.write(rounds, `[${"[],".repeat(11e6)}0]`), "past 30000000 values"],
    ["a flood of faults", (site) => site.write(rounds, `[${"{},".repeat(1e6)}{}]`), "data/rounds.json: [0].round_id"],
    ["other bytes than UTF-8", (site) => site.write(rounds, Buffer.from([0xff, 0xfe])), "not UTF-8"],
    ["half a file", (site) => site.write(rounds, site.text(rounds).slice(0, 999)), "data/rounds.json is not JSON"],
    [
      "a date that leaves the folder",
      (site) => site.edit("data/sealed.json", (json) => Object.assign(json[0], { date: "../../../x" })),
      "data/sealed.json: [0].date",
    ],
    [
      "a path that leaves the folder",
      (site) => site.edit("data/sealed.json", (json) => Object.assign(json[0], { file: "../x.json" })),
      'is "../x.json", but should be "data/forecasts/2026-10-13.json"',
    ],
    [
      "a billion resamples",
      (site) => site.edit("data/methodology.json", (json) => Object.assign(json.rules, { bootstrap_resamples: 1e9 })),
      "rules.bootstrap_resamples",
    ],
  ])("with %s fails, saying so", async (_, spoil, discrepancy) => {
    const site = exported(fullRecord());
    spoil(site);
    expect(await findingsOf(site.dir)).toContain(discrepancy);
  });

  test("that asks for hours of resampling is refused before any is done", async () => {
    const forecasts = Array(500).fill(0.5);
    const runs = Array.from({ length: 101 }, (_, index) => forecaster(`a${index}`, forecasts));
    const site = exported(
      snapshot({
        sweeps: [
          sweep(
            0,
            forecasts.map((_, index) => swept(`${index}`, "open")),
            runs,
          ),
        ],
      }),
    );
    site.edit("data/methodology.json", (json) => Object.assign(json.rules, { bootstrap_resamples: 100_000 }));
    expect(await findingsOf(site.dir)).toContain("100000 resamples of 50500 forecasts pass the limit");
  });

  test("cannot drive the terminal through a discrepancy", async () => {
    const site = exported(fullRecord());
    site.write(rounds, "\u001b[2J\u009b\u202e");
    expect(await findingsOf(site.dir)).toMatch(/^data\/rounds.json is not JSON[ -~]*$/);
  });

  test("with any value in any place gives a report that names a file", async () => {
    const site = exported(fullRecord());
    const paths = site.files().filter((path) => /^data\/(?!schemas).*json$/.test(path));
    const values = fc.constantFrom(
      "null",
      "0",
      "-1",
      "1e308",
      "1e999",
      '""',
      '"__proto__"',
      '"\\ud800"',
      "[]",
      "{}",
      "true",
    );
    const property = fc.asyncProperty(fc.constantFrom(...paths), fc.nat(), values, async (path, at, value) => {
      const original = site.text(path);
      const places = [...original.matchAll(/(?<=^ *(?:"[^"\n]*": )?)(?:"(?:[^"\\]|\\.)*"|[\w.-]+)(?=,?$)/gm)];
      const { index, 0: old } = places[at % places.length];
      site.write(path, `${original.slice(0, index)}${value}${original.slice(index + old.length)}`);
      const { discrepancies } = await check(site.dir);
      site.write(path, original);
      for (const discrepancy of discrepancies) expect(discrepancy).toMatch(/(data|transcripts)\/|ledger/);
    });
    await fc.assert(property, { seed: 2, numRuns: 150 });
  });
});

test("an empty folder is not an export", async () => {
  await expect(findingsOf(scratchDir())).rejects.toThrow(/is not an export/);
});

test("a path that does not exist is refused", async () => {
  await expect(findingsOf(join(scratchDir(), "absent"))).rejects.toThrow(Refusal);
});

describe("one sealed file", () => {
  const source = exported(fullRecord());
  const { file, sha256 } = source.json("data/sealed.json")[0];

  test("passes with its hash, and fails with another", async () => {
    const path = join(source.dir, file);
    expect(await check(path, { sha256 })).toMatchObject({ ok: true, kind: "sealed-file", forecasts: 5 });
    expect((await check(path, { sha256: "0".repeat(64) })).discrepancies).toEqual([
      expect.stringContaining(`has SHA-256 ${sha256}`),
    ]);
    expect((await check(path)).takenOnTrust[0]).toContain(sha256);
  });

  test.each([
    ["adds up to 1.5, not 1", (json) => Object.assign(json.forecasts[0].probabilities, { No: 0.5 })],
    [
      "does not give exactly the market's outcomes",
      (json) => Object.assign(json.forecasts[0].probabilities, { Maybe: 0 }),
    ],
    [
      "is not a probability",
      (json) => Object.defineProperty(json.forecasts[2].probabilities, "__proto__", { value: "0.9" }),
    ],
    ["is repeated or out of order", (json) => json.forecasts.push(json.forecasts.at(-1))],
    ["is repeated or out of order", (json) => json.markets.reverse()],
    ["names a market that is not in the file", (json) => json.markets.pop()],
    ["one price for each outcome", (json) => json.markets[0].prices_at_sweep.pop()],
    ["kind", (json) => Object.assign(json, { kind: "other" })],
  ])("fails with: %s", async (discrepancy, change) => {
    const site = siteAt();
    site.write("sealed.json", source.text(file));
    site.edit("sealed.json", change);
    expect(await findingsOf(join(site.dir, "sealed.json"))).toContain(discrepancy);
  });

  test("that is a pipe is not waited on", async () => {
    const site = siteAt();
    site.write("sealed.json", "");
    makePipe(site, "sealed.json");
    expect(await findingsOf(join(site.dir, "sealed.json"))).toContain("not a plain file");
  });
});
