import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import * as z from "zod";
import { configFileSchema } from "../../../src/engine/config/config-file.js";
import { contestantFields } from "../../../src/engine/config/contestant-table.js";
import { ruleMeanings } from "../../../src/site/rule-meanings.js";

const page = new URL("../../../docs/configuration.md", import.meta.url).pathname;

/** The schema under every wrapper, pipe and record. A union gives one for each of its options. */
function objectsIn(schema): z.ZodObject[] {
  if (schema instanceof z.ZodObject) return [schema];
  const { innerType, out, valueType, options } = schema.def;
  return (options ?? [innerType ?? out ?? valueType]).flatMap(objectsIn);
}

function rangeOf(schema) {
  const { minimum, exclusiveMinimum, maximum } = z.toJSONSchema(schema, { io: "input", unrepresentable: "any" });
  if (maximum === undefined) return "";
  return exclusiveMinimum === undefined ? `${minimum} to ${maximum}` : `above ${exclusiveMinimum}, to ${maximum}`;
}

/** A list is written as in TOML, and an empty one is left out. */
function defaultOf(schema: z.ZodType) {
  const { data } = schema.safeParse(undefined);
  if (!Array.isArray(data)) return data;
  return data.length === 0 ? undefined : `[${data.map((item) => JSON.stringify(item)).join(", ")}]`;
}

/** Keys, defaults and ranges come from the schema. A rule's meaning is the site's, and any other is kept from the page. */
function tableOf(name: string, current: string) {
  const objects = name === "contestants" ? [contestantFields] : objectsIn(configFileSchema.shape[name]);
  const fields = objects.flatMap(({ shape }) => Object.entries<z.ZodType>(shape));
  const rows = [...new Set(fields.map(([key]) => key))].map((key) => {
    const schemas = fields.filter(([each]) => each === key).map(([, schema]) => schema);
    const defaults = new Set(schemas.flatMap((schema) => defaultOf(schema) ?? []));
    const written = current
      .split("\n")
      .find((line) => line.startsWith(`| \`${key}\` |`))
      ?.split("|")
      .at(-2)
      ?.trim();
    const meaning = name === "rules" ? ruleMeanings[key] : written;
    expect(meaning, `the meaning of ${name}.${key}`).toBeTruthy();
    const cells = [
      `\`${key}\``,
      [...defaults].map((value) => `\`${value}\``).join(" or "),
      rangeOf(schemas[0]),
      meaning,
    ];
    return `| ${cells.join(" | ")} |\n`;
  });
  return `| Key | Default | Range | Meaning |\n|---|---|---|---|\n${rows.join("")}`;
}

test("the manual lists every key as it is (`npm run docs` rewrites it)", async () => {
  const tables: string[] = [];
  const current = readFileSync(page, "utf8").replace(/<!-- keys of (\w+) -->\n\n((?:\|.*\n)+)/g, (_, name, table) => {
    tables.push(name);
    return `<!-- keys of ${name} -->\n\n${tableOf(name, table)}`;
  });
  expect(["seasons", ...tables].sort()).toEqual(Object.keys(configFileSchema.shape).sort());
  await expect(current).toMatchFileSnapshot(page);
});
