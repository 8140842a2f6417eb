import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { scratchDir } from "../support/scratch.js";
import { commandsOn } from "./replay-home.js";

const home = join(scratchDir(), "home");
const { run, json } = commandsOn(home);
let date: string;

beforeAll(async () => {
  await run("rehearse", "--headless", "--days", "2");
  date = (await json("sweeps"))[0].date;
});

test("compare gives one pair, turned as it was asked for, and says it in words", async () => {
  const { pairs } = await json("standings");
  const listed = pairs.find(({ a, b }) => a === "favourite" && b === "coin");
  expect(Object.keys(listed)).toEqual(
    "a b n events sweeps meanDiff interval winner strict sweepsToVerdict noEstimate".split(" "),
  );
  expect(await json("compare", "Coin", "favourite")).toEqual({
    ...listed,
    a: "coin",
    b: "favourite",
    meanDiff: -listed.meanDiff,
    strict: { meanDiff: -listed.meanDiff, interval: null },
  });
  expect((await run("compare", "coin", "favourite")).stdout).toContain(
    `Coin vs Favourite: too early to call after ${listed.events} events in 2 sweeps.`,
  );
  expect((await run("standings")).stdout).toContain("Head to head");
});

test("a slice is labelled as exploratory", async () => {
  expect(await json("standings", "--since", date)).toMatchObject({
    sweeps: 1,
    slice: { since: date, exploratory: true },
  });
  expect((await run("standings", "--season", "1")).stdout).toContain(
    "Exploratory slice: Season 1. It confirms nothing",
  );
});

test("a dry run shows a void's effect and makes none, and a real one can be reversed", async () => {
  const audit = await json("audit");
  expect(await json("void", date, "--dry-run")).toMatchObject({ resultKnown: true, changes: { length: 4 } });
  expect((await run("void", "1", "--dry-run")).stdout).toMatch(/dry run.*\nRound 1 is void\.\n.*would say so/);
  expect((await run("void", "1", "--dry-run")).stdout).toContain("A void unscores a round, and cannot unpublish it.");
  expect(await json("audit")).toEqual(audit);

  expect(await json("void", date, "--reason", "Spoiled.")).toMatchObject({ void: { reason: "Spoiled." } });
  expect((await run("sweeps", date)).stdout).toContain("void · Spoiled.");
  expect((await json("standings")).sweeps).toBe(1);
  expect((await run("unvoid", date, "--reason", "It was sound.")).stdout).toContain(
    `The void of the sweep of ${date} is reversed.`,
  );
  expect((await json("standings")).sweeps).toBe(2);
});

test("settle says what it looked at", async () => {
  expect(await json("settle")).toMatchObject({ awaited: 0, settled: 0, corrected: 0 });
  const { market } = (await json("rounds")).at(-1);
  expect(await json("settle", market.id)).toEqual({ awaited: 0, rechecked: 1, settled: 0, corrected: 0 });
});

test.each([
  [["compare", "coin", "coin"], 1, "two different"],
  [["compare", "coin", "nobody"], 1, "Choose one of"],
  [["standings", "--since", "2026-02-30"], 2, "must be a date"],
  [["standings", "--season", "1", "--pre-season"], 2, "cannot be used with"],
  [["void", "1"], 2, "--reason"],
  [["void", "1", "--agent", "coin", "--reason", "x"], 2, "are for a sweep"],
  [["void", "2026-10-12", "--agent", "coin", "--market", "1", "--reason", "x"], 2, "cannot be used with"],
])("%j is refused", async (args, exitCode, message) => {
  expect(await run(...args)).toMatchObject({ exitCode, stderr: expect.stringContaining(message) });
});
