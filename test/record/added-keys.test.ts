import { expect, test } from "vitest";
import { z } from "zod";
import { addedIn, jsonIn, schemaIn } from "../../src/record/legacy/added-keys.js";

const row = z.object({ n: z.number(), score: addedIn(2, z.number()) });
const [older, newer] = [{ n: 1 }, { n: 1, score: 2 }];

test.each([
  ["an object", row, (value) => value],
  ["an extended object", row.extend({ name: z.string() }), (value) => ({ ...value, name: "a" })],
  ["a list", z.object({ rows: z.array(row) }), (value) => ({ rows: [value] })],
  ["a record", z.record(z.string(), row), (value) => ({ score: value })],
  ["a nullable union", z.union([z.literal(0), row]).nullable(), (value) => value],
])("a key added inside %s is required in its own format, and absent from the one before", (_, schema, around) => {
  expect(schemaIn(2, schema).safeParse(around(older)).success).toBe(false);
  expect(schemaIn(2, schema).parse(around(newer))).toEqual(around(newer));
  expect(schemaIn(1, schema).parse(around(newer))).toEqual(around(older));
  expect(jsonIn(2, schema, around(newer))).toEqual(around(newer));
  expect(jsonIn(1, schema, around(newer))).toEqual(around(older));
});

test("a description survives", () => {
  expect(schemaIn(1, z.object({ rows: z.array(row).describe("Rows") })).shape.rows.description).toBe("Rows");
});
