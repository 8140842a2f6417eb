import { expect, test } from "vitest";
import type { Warning } from "../../../src/contract/notices.js";
import { FakeEngine } from "../fake-engine.js";
import { attach } from "../operator.js";
import { aStatus, nowMs } from "../records.js";

const unpriced: Warning = { key: "unpriced:grok", severity: "warning", title: "Grok has no price", detail: "Set one." };

function engineWith(warning: Warning) {
  const engine = new FakeEngine();
  engine.status = aStatus({ warnings: [warning] });
  return engine.supply({
    async acknowledge({ reverse }) {
      const changed: Warning = reverse ? warning : { ...warning, acknowledged: true };
      engine.status = aStatus({ warnings: [changed] });
      return changed;
    },
  });
}

test("an acknowledged warning needs nobody, stays in Incidents, and can be brought back", async () => {
  const engine = engineWith(unpriced);
  const operator = await attach(engine);
  expect(operator.reads()).toMatch(/NEEDS YOU.*A acknowledge/s);
  await operator.press("A", "enter");
  expect(operator.screen()).not.toContain("NEEDS YOU");
  expect(operator.reads()).toContain("nothing · 1 warning acknowledged, in 6 Incidents");
  await operator.press("6");
  expect(operator.reads()).toMatch(/Acknowledged.*Grok has no price.*A unacknowledge/s);
  await operator.press("A", "enter");
  expect(operator.screen()).toContain("NEEDS YOU");
  expect(engine.requests).toEqual([false, true].map((reverse) => ["acknowledge", { key: "unpriced:grok", reverse }]));
});

test.each([
  ["a review", { ...unpriced, review: { runId: 1, closesAtMs: nowMs } }, false],
  ["a read-only console", unpriced, true],
])("there is no acknowledging with %s", async (_, warning, readOnly) => {
  const operator = await attach(engineWith(warning), { readOnly, size: [160, 45] });
  for (const tab of ["1", "6"]) {
    await operator.press(tab, "A");
    expect(operator.screen()).not.toMatch(/acknowledge/i);
  }
});
