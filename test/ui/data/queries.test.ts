import { expect, test, vi } from "vitest";
import { FakeEngine } from "../fake-engine.js";
import { attach } from "../operator.js";

test("a report is asked for only while it is on screen, and again only after a change", async () => {
  const engine = new FakeEngine();
  const operator = await attach(engine);
  await operator.press("2");
  const standings = vi.spyOn(engine.operations, "standings");
  await operator.change();
  expect(standings).not.toHaveBeenCalled();

  await operator.press("4");
  await operator.wait(60_000);
  expect(standings).toHaveBeenCalledTimes(1);

  for (let change = 0; change < 20; change++) {
    engine.emit({ type: "changed" });
    await operator.wait(100);
  }
  expect(standings).toHaveBeenCalledTimes(2);
  await operator.wait(60_000);
  expect(standings).toHaveBeenCalledTimes(3);
});

test("the last good answer stays on screen, marked, when a later request fails", async () => {
  const engine = new FakeEngine();
  const operator = await attach(engine);
  await operator.press("4");
  vi.spyOn(engine.operations, "standings").mockRejectedValue(new Error("The worker died."));
  await operator.change();
  expect(operator.screen()).toContain("Not up to date: The worker died.");
  expect(operator.screen()).toContain("0.180");
});
