import { expect, test } from "vitest";
import { FakeEngine } from "./fake-engine.js";
import { attach } from "./operator.js";
import { aCandidate } from "./records.js";

/** Presses the keys while Markets loads, and then lets it load. */
async function afterLoading(...keys: string[]) {
  const engine = new FakeEngine();
  let answer = (_: unknown) => {};
  engine.supply({ markets: () => new Promise((resolve) => (answer = resolve)) });
  const operator = await attach(engine);
  await operator.press("5");
  expect(operator.reads()).toContain("Loading…");
  await operator.press(...keys);
  answer(["1", "2"].map((id) => aCandidate({ id, conditionId: `0x${id}` })));
  await operator.wait(0);
  return { operator, engine };
}

test("keys that move and open are applied once the page has loaded", async () => {
  const { operator } = await afterLoading("j", "enter");
  expect(operator.route()).toEqual({ name: "market", conditionId: "0x2" });
});

test.each(["esc", "5", "x"])("%s drops the kept keys, and is not kept itself", async (key) => {
  const { operator } = await afterLoading("j", "enter", key);
  expect(operator.route()).toEqual({ name: "Markets" });
  expect(operator.session.dialog).toBeNull();
});

test("a kept Enter never confirms a dialog that opened meanwhile", async () => {
  const { operator, engine } = await afterLoading("enter", "p");
  expect(operator.session.dialog).not.toBeNull();
  expect(engine.actions).toEqual([]);
});
