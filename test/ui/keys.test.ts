import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { labelOf } from "../../src/ui/key-help.js";
import { keyGroups } from "../../src/ui/keys.js";
import { FakeEngine } from "./fake-engine.js";
import { attach } from "./operator.js";

const page = new URL("../../docs/console.md", import.meta.url).pathname;

test("no key has two meanings at once", () => {
  for (const typing of [undefined, true]) {
    const bindings = keyGroups.filter((group) => group.typing === typing).flatMap((group) => group.bindings);
    const keys = bindings.flatMap((binding) => binding.keys);
    expect(keys).toEqual([...new Set(keys)]);
  }
});

test("the manual lists the keys as they are (`npm run docs` rewrites it)", async () => {
  const tables = keyGroups.map(({ title, bindings }) => {
    const rows = bindings.map((binding) => `| \`${labelOf(binding)}\` | ${binding.help} |\n`);
    return `| ${title} | |\n|---|---|\n${rows.join("")}`;
  });
  const current = readFileSync(page, "utf8").replace(
    /(?<=<!-- keys -->\n).*(?=<!-- \/keys -->)/s,
    `\n${tables.join("\n")}\n`,
  );
  expect(current).toContain(tables[0]);
  await expect(current).toMatchFileSnapshot(page);
});

test("a read-only console says why an action's key does nothing", async () => {
  const operator = await attach(new FakeEngine(), { readOnly: true });
  await operator.press("p");
  expect(operator.reads()).toContain("This console is read-only.");
});
