import { expect, test } from "vitest";
import { z } from "zod";
import { parseOrExplain } from "../../../../src/engine/base/input/explain-issue.js";

const schema = z.strictObject({
  kind: z.enum(["paper", "live"]),
  rules: z.strictObject({ bet_seconds: z.int().min(1), stake: z.number().positive().default(100) }).optional(),
});

test("gives the parsed value", () => {
  const value = { kind: "live", rules: { bet_seconds: 5, stake: 100 } };
  expect(parseOrExplain(schema, { kind: "live", rules: { bet_seconds: 5 } })).toEqual({ ok: true, value });
});

test("blames a misspelt key rather than the one that it leaves missing", () => {
  expect(parseOrExplain(schema, { kind: "live", rules: { BET_SECOND: 5 } })).toEqual({
    ok: false,
    problem: {
      path: ["rules", "BET_SECOND"],
      text: "rules.BET_SECOND is not a known key (the nearest is bet_seconds)",
    },
  });
});

test.each([
  [{}, "kind is missing"],
  [{ kind: "real" }, 'kind must be "paper" or "live", not "real"'],
  [{ kind: "live", rules: { bet_seconds: 1.5 } }, "rules.bet_seconds must be a whole number, not 1.5"],
  [{ kind: "live", rules: { bet_seconds: 0 } }, "rules.bet_seconds must be at least 1, not 0"],
  [{ kind: "live", rules: { bet_seconds: 1, stake: 0 } }, "rules.stake must be more than 0, not 0"],
  [{ kind: "live", "k\u001bind": 1 }, '"k\\u001bind" is not a known key (the nearest is kind)'],
  [{ kind: "x".repeat(5000) }, `kind must be "paper" or "live", not "${"x".repeat(60)}…"`],
])("explains a problem in plain words (%#)", (input, text) => {
  expect(parseOrExplain(schema, input)).toMatchObject({ problem: { text } });
});
