import { expect, test } from "vitest";
import { dictionary, list, nullable, of, since } from "../../src/record/encoding/encoder.js";
import { object } from "../../src/record/encoding/object.js";
import { count, time } from "../../src/record/encoding/values.js";
import { copierOf, fact, viewOf } from "../../src/record/facts/table.js";

const table = { n: fact("n", count), atMs: fact({ file: "at" }, since(2, nullable(time), null)) };
const row = viewOf(table, "file");
const facts = { n: 1, atMs: 2500 };
const [older, newer] = [{ n: 1 }, { n: 1, at: 2.5 }];

test.each([
  ["an object", row, (json) => json],
  ["a wider object", object()({ ...row.members, more: of(count, () => 3) }), (json) => ({ ...json, more: 3 })],
  ["a list", of(list(row), (each) => [each]), (json) => [json]],
  ["a dictionary", of(dictionary(nullable(row)), (each) => [["key", each]]), (json) => ({ key: json })],
])("a key added inside %s is required in its own format, and absent from the one before", (_, encoder, around) => {
  expect(encoder.write(facts, 2)).toEqual(around(newer));
  expect(encoder.write(facts, 1)).toEqual(around(older));
  expect(encoder.schemaIn(2).safeParse(around(older)).success).toBe(false);
  expect(encoder.schemaIn(2).parse(around(newer))).toEqual(around(newer));
  expect(encoder.schemaIn(1).parse(around(newer))).toEqual(around(older));
  expect(encoder.schemaIn("any").parse(around(older))).toEqual(around(older));
});

test("a fact is read back from the places that have it, and has a stated value in an older file", () => {
  expect(row.read(newer)).toEqual(facts);
  expect(row.read(older)).toEqual({ n: 1, atMs: null });
  expect(viewOf(table, "line").write(facts, 2)).toEqual({ n: 1 });
});

test("a copy holds only the table's facts, as a reader would get them back", () => {
  expect(copierOf(table)({ n: 1, atMs: 2500.4, secret: "kept" })).toEqual(facts);
});
