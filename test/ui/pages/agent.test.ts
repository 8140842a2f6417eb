import { expect, test } from "vitest";
import { FakeEngine } from "../fake-engine.js";
import { attach } from "../operator.js";

test.each([
  ["a standing", "4"],
  ["a contestant of the overview", "1"],
])("Enter on %s opens its agent, and from there a transcript", async (_, tab) => {
  const operator = await attach(new FakeEngine(), { size: [100, 45] });
  await operator.press(tab, "j", "j", "j", "enter");
  const screen = operator.reads();
  expect(screen).toContain("Grok 40 forecasts · Brier 0.250, crowd 0.200 · +0.0500");
  expect(screen).toContain("weather 10 0.160 0.200 -0.0400");
  expect(screen).toMatch(/90% to 100% 12 94% \S+ 50%/);
  expect(screen).toContain("Owls vs. Foxes Foxes 10% 38% 52% +0.4256");
  expect(screen).toContain("round 10 ✗ crashed with exit 1");
  expect(screen).toContain("2026-10-20 30 0.300 0.200 +0.1000");

  await operator.press("right", "enter");
  expect(operator.reads()).toContain("run 9001 spoke");
  await operator.press("esc", "G", "enter");
  expect(operator.reads()).toContain("run 9002 spoke");
});
