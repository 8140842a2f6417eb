import { expect, test } from "vitest";
import { withDistinctColors } from "../../../src/engine/config/colors.js";
import { contestantFields } from "../../../src/engine/config/contestant-table.js";
import { contestantOf } from "../../../src/engine/config/roster.js";
import { contestant } from "../../support/invented-record.js";

function colorsOf(written: Record<string, object>, played: Record<string, string> = {}) {
  const tables = Object.fromEntries(
    Object.entries(written).map(([key, table]) => [key, contestantFields.parse(table)]),
  );
  const contestants = Object.entries(tables).map(([key, table], place) => contestantOf(key, table, place));
  const playedRoster = Object.entries(played).map(([key, color]) => ({ ...contestant(key), color }));
  return withDistinctColors(contestants, tables, playedRoster).map(({ color }) => color);
}

const own = (keys: string) => Object.fromEntries([...keys].map((key) => [key, { cli: "codex" }]));
const vendors = Object.fromEntries(["claude", "codex", "agy", "gemini", "grok"].map((cli) => [cli, { cli }]));

test("twelve agents have twelve colours", () => {
  expect(new Set(colorsOf(own("abcdefghijkl"))).size).toBe(12);
  expect(new Set(colorsOf({ ...vendors, ...own("abcdefg") })).size).toBe(12);
});

test("a written colour is nobody else's", () => {
  const [first, second] = colorsOf({ ...own("a"), b: { cli: "codex", color: "#8e6bd8" } });
  expect(second.toUpperCase()).toBe("#8E6BD8");
  expect(first).not.toBe("#8E6BD8");
});

test("agents keep the colours that an earlier release gave them, and a newcomer gets a free one", () => {
  const released = ["#8E6BD8", "#D9A441", "#2FA8B8", "#D0608F", "#6BA644", "#7A8699", "#8E6BD8", "#D9A441"];
  const played = Object.fromEntries([..."abcdefgh"].map((key, place) => [key, released[place]]));
  const [newcomer, ...others] = colorsOf(own("zabcdefgh"), played);
  expect(others).toEqual(released);
  expect(released).not.toContain(newcomer);
});
