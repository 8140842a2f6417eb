import fc from "fast-check";
import stringWidth from "string-width";
import { expect, test } from "vitest";
import { outputLines } from "../../../src/ui/layout/agent-output.js";
import { fit, highlight, wrap } from "../../../src/ui/layout/fit.js";
import { dim, inverseStyle, plain, textOf } from "../../../src/ui/layout/line.js";
import { tableLines } from "../../../src/ui/layout/table.js";

const text = fc.string({
  unit: fc.constantFrom("a", "word ", " ", "東", "👩‍🔬", "e\u0301", "¢"),
  maxLength: 60,
  size: "max",
});

test("fitting gives exactly the width, and wrapping stays inside it and loses only spaces", () => {
  fc.assert(
    fc.property(text, fc.integer({ min: 2, max: 40 }), (line, width) => {
      expect(stringWidth(textOf(fit([plain(line)], width)))).toBe(width);
      const rows = wrap([plain(line)], width).map(textOf);
      expect(rows.filter((row) => stringWidth(row) > width)).toEqual([]);
      expect(rows.join("").replaceAll(" ", "")).toBe(line.replaceAll(" ", ""));
    }),
    { seed: 1 },
  );
});

test("a match is highlighted across a change of style", () => {
  const marked = highlight([plain("東 ow"), dim("ls.")], "OWL").filter(({ style }) => style === inverseStyle);
  expect(textOf(marked)).toBe("owl");
});

test("a narrow table shrinks its text, then leaves out what is optional", () => {
  const columns = [
    { title: "Market", shrinksTo: 8, cell: () => "Owls vs. Foxes" },
    { title: "Category", optional: true, cell: () => "sports" },
    { title: "n", cell: () => "81" },
  ];
  const rowAt = (width: number) => textOf(tableLines([null], columns, width)[1] ?? []);
  expect([30, 24, 18, 9].map(rowAt)).toEqual([
    "Owls vs. Foxes  sports    81",
    "Owls vs. …  sports    81",
    "Owls vs. Foxes  81",
    "Owls…  81",
  ]);
});

test.each([
  ['{"outcome":"Owls","prices":[0.62,0.38]}', ["outcome Owls · prices (0.62, 0.38)"]],
  ['{\n "ok": true\n}', ["ok true"]],
  [
    'Done.\n{"forecasts":[{"id":"7","p":{"Yes":1}},{"id":"8"}]}',
    ["Done.", "forecasts", "  id 7 · p (Yes 1)", "  id 8"],
  ],
  ['{"cut":', ['{"cut":']],
  ["[[".repeat(50_000) + "]]".repeat(50_000), ["((((((…))))))"]],
  ['{"p":0.30000000000000004,"q":0.6666666666666666,"id":20261020}', ["p 0.3 · q 0.667 · id 20261020"]],
])("JSON in an agent's output is put into words (%#)", (output, lines) => {
  expect(
    outputLines({ kind: "text", text: output, offsetMs: 0, eventIndex: 0 }).map(({ body }) => textOf(body)),
  ).toEqual(lines);
});
