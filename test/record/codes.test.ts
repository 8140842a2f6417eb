import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { packagePath } from "../../src/engine/base/installation.js";
import { changeCodes } from "../../src/record/codes/change-codes.js";
import { incidentCodes } from "../../src/record/codes/incident-codes.js";
import { voidCodes } from "../../src/record/codes/void-codes.js";
import { methodologyChangelog } from "../../src/record/facts/methodology-changelog.js";

const manual = readFileSync(packagePath("docs/spec/export.md"), "utf8");
const namesIn = (cell: string) => [...cell.matchAll(/`(\w+)`/g)].map(([, name]) => name);

function documented(heading: string): [code: string, params: string[]][] {
  const rows = manual.split(`| ${heading} |`)[1].split("\n\n")[0].split("\n").slice(2);
  return rows.flatMap((row) => {
    const [, codes, params] = row.split("|");
    return namesIn(codes).map((code) => [code, namesIn(params)]);
  });
}

const samples = {
  cause: "login",
  why: "paused",
  scope: "play",
  void_code: "market_cancelled",
  known_results: 1,
  latest_at_ms: 0,
  last_export_at_ms: 0,
  from: { state: "won", winner: "Owls", resolved_at_ms: 0 },
  to: { state: "split", winner: null, resolved_at_ms: 0 },
};
const lists = "profits runs before after agents dates rules reworded_prompts corrections".split(" ");

describe.each([
  ["Code of an incident", incidentCodes],
  ["Code of a void", voidCodes],
  ["Code of a change", changeCodes],
])("%s", (heading, table) => {
  test("the specification lists each one", () => {
    expect(
      documented(heading)
        .map(([code]) => code)
        .sort(),
    ).toEqual(Object.keys(table).sort());
  });

  test.each(documented(heading))("%s is worded from its listed params alone", (code, listed) => {
    const read = new Set<string>();
    const get = (_: object, name: string) => {
      read.add(name);
      return samples[name] ?? (lists.includes(name) ? [] : "x");
    };
    table[code](new Proxy({}, { get }));
    expect(listed).toEqual(expect.arrayContaining([...read]));
  });
});

test("the specification lists the codes of the methodology's own entries", () => {
  for (const { code } of methodologyChangelog) expect(manual).toContain(`\`${code}\``);
});
