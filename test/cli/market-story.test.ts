import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { replayHome, terminalControls } from "./replay-home.js";

test("with no engine, the preview is the sweep, and a market's story and the open bets print as plain text", async () => {
  const { home, run, json } = replayHome();
  const printed = async (...args: string[]) => {
    const stdout = String((await run(...args)).stdout);
    expect(stdout).not.toMatch(terminalControls);
    // Where a line wraps depends on the time of day.
    return stdout.replace(/\s+/g, " ");
  };
  await json("round", "1");
  const stored = readFileSync(home.storeFile);
  const preview = await json("sweep", "--dry-run");
  expect(await printed("sweep", "--dry-run")).toContain("but the engine is not running");
  expect(readFileSync(home.storeFile).equals(stored)).toBe(true);
  const sweep = await json("sweep");
  expect(preview.markets.map(({ id }) => id)).toEqual(["2", "1"]);
  expect(sweep.markets.map(({ market }) => market.id)).toEqual(["2", "1"]);

  await json("settle");
  const story = await printed("market", "1");
  for (const words of ["Owls 70% · Foxes 30%", "They are rested.", "The forecasts were sealed"])
    expect(story).toContain(words);
  const [{ entries }] = await json("rounds", "--pending");
  const worth = ((entries[0].bet.sharesMicros * 0.6) / 1e6).toFixed(2);
  expect(await printed("rounds", "--pending")).toMatch(new RegExp(`All 1 [\\d.]+ ${worth} `));

  expect(await printed("veto", "2", "--reason", "Unclear.")).toContain("where it is still scored");
  expect((await run("market", "22")).stderr).toContain("The nearest is 2 (Owls or Foxes for best film?).");
  expect((await run("market", "#2")).stdout).toContain("Owls or Foxes for best film?");
});
