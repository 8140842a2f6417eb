import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { sealSweep } from "../../src/record/documents/sealed-file.js";
import { toSealedJson } from "../../src/record/encoding/sealed-json.js";
import { forecaster, lockedOut, market, sweep, swept } from "../support/invented-record.js";
import { outsideData, testWithOutsideData } from "../support/outside-data.js";

const seal = (day, more = {}) => sealSweep({ sweep: day, duels: [], previousSha256: null, rehearsal: false, ...more });

testWithOutsideData("the serialiser gives the real published file's bytes, whatever the order of its keys", () => {
  const text = readFileSync(outsideData("published/forecasts-2026-10-09.json"), "utf8");
  const backwards = JSON.parse(text, (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value,
  );
  expect(toSealedJson(backwards)).toBe(text);
});

test("labels are in code point order, even those that JavaScript would move or swallow", () => {
  const outcomes = ["😀", "2", "fnatic", "__proto__", "10", "K27", "～"];
  const { text } = seal(
    sweep(0, [swept(market("1", { outcomes }), "open")], [forecaster("ann", [[0.1, 0.2, 0.3, 0.4, 0, 0, 0]])]),
  );
  expect(text).toContain(
    '{\n    "10": 0,\n    "2": 0.2,\n    "K27": 0,\n    "__proto__": 0.4,\n    "fnatic": 0.3,\n    "～": 0,\n    "😀": 0.1\n   }',
  );
});

test("the hash covers the forecasts, the chain, and all that coverage and the confirmed verdict rest on", () => {
  const markets = [swept("640", "open"), swept("1151", "open")];
  const file = seal(sweep(0, markets, [lockedOut("bob"), forecaster("ann", [0.7, null])]), { previousSha256: "ab" });
  expect(file.sha256).toBe(createHash("sha256").update(file.text).digest("hex"));
  expect(JSON.parse(file.text)).toMatchObject({
    date: "2026-10-09",
    forecasts: [{ agent: "ann", market_id: "640", model: "ann-1", probabilities: { Yes: 0.7, No: 0.3 } }],
    markets: [
      {
        id: "1151",
        condition_id: "0x1151",
        event: "event-1151",
        closes: "2026-10-14T00:00:00Z",
        prices_at_sweep: [0.6, 0.4],
      },
      { id: "640" },
    ],
    previous_sha256: "ab",
    runs: [
      { agent: "ann", status: "ok", requested_model: "ann-1" },
      { agent: "bob", status: "infra" },
    ],
    season: "2026-10-09",
  });
  expect(file.text).not.toContain("/home/operator");
});

test("a seal made again after a crash has the same bytes, though a result has come in since", () => {
  const runs = [forecaster("ann", [0.7])];
  expect(seal(sweep(0, [swept("1", "Yes")], runs))).toEqual(
    seal(sweep(0, [swept("1", "open")], runs, { endedAtMs: null })),
  );
});

test("both sides of a duel are sealed under their own keys, and counted", () => {
  const duels = [{ id: 3, agent: "zed", name: "ZED", oldModel: "zed-0", newModel: "zed-1", date: "2026-10-09" }];
  const file = seal(sweep(0, [swept("1")], [forecaster("zed", [0.9]), forecaster("duel3-old", [0.2])]), { duels });
  expect(file.forecasts).toBe(3);
  expect(JSON.parse(file.text).forecasts.map((row) => [row.agent, row.probabilities.Yes])).toEqual([
    ["duel3-new", 0.9],
    ["duel3-old", 0.2],
    ["zed", 0.9],
  ]);
});

test("a sweep that nobody answered is sealed with its runs and no rows", () => {
  const { text } = seal(sweep(0, [swept("1")], [forecaster("ann", [null]), lockedOut("bob")]));
  expect(JSON.parse(text)).toMatchObject({ forecasts: [], runs: [{ status: "failed" }, { status: "infra" }] });
});
