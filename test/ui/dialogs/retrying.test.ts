import { expect, test } from "vitest";
import type { Hold, HoldName, Status } from "../../../src/contract/status.js";
import { FakeEngine } from "../fake-engine.js";
import { attach } from "../operator.js";
import { anIncident, aStatus, nowMs } from "../records.js";

const hold = (name: HoldName, untilMs: number | null = null): Hold => ({ name, why: `held by ${name}`, untilMs });

test.each<[string, Partial<Status>]>([
  ["Grok cannot log in", { openIncidents: [anIncident(1)] }],
  ["The self-check is failing", { selfCheck: { ok: false, atMs: nowMs, checks: [], retryAtMs: null } }],
  ["Publishing is failing", { publishing: { lastAtMs: null, isOwed: true, lastError: "rejected" } }],
  ["Held by void-wait", { holds: { round: [hold("void-wait", nowMs + 1)], sweep: [] } }],
])("retry is offered in every tab while: %s", async (failure, changes) => {
  const engine = new FakeEngine();
  const operator = await attach(engine);
  expect(operator.screen()).not.toContain("R retry");
  engine.status = aStatus(changes);
  await operator.change();
  for (const tab of "12345678") {
    await operator.press(tab);
    expect(operator.screen()).toContain("R retry");
  }
  await operator.press("R");
  expect(operator.reads()).toContain(`┃ ${failure}`);
});

test("retry says what it tried and how each fared, and leaves a pause alone", async () => {
  const engine = new FakeEngine();
  engine.status = aStatus({ paused: true, openIncidents: [anIncident(1)] });
  engine.supply({
    async retry() {
      engine.status = aStatus({ paused: true });
      const push = { what: "publishing", outcome: "failing", problem: "The push was rejected." } as const;
      return {
        tried: [{ what: "the self-check of Grok", outcome: "works", problem: null }, push],
        status: engine.status,
      };
    },
  });
  const operator = await attach(engine);
  await operator.press("R");
  expect(engine.requests).toEqual([]);
  await operator.press("enter");
  expect(operator.reads()).toMatch(/Publishing still fails. The push was rejected.*Grok works again.*still paused/s);
  expect(operator.screen()).not.toContain("NEEDS YOU");
  expect(engine.actions).toEqual([]);
});

test.each([
  [hold("void-wait", nowMs + 600_000), "Due at once: 1 round."],
  [hold("engine-fault", nowMs + 600_000), "Due at once: 1 round."],
  [hold("clock"), "Due at once: 1 round."],
  [hold("self-check", nowMs + 600_000), "Due at once, if the self-check now passes: 1 round."],
  [hold("venue"), "Due at once, if the exchange now answers: 1 round."],
  [hold("no-market"), "Due at once, if a market is now eligible: 1 round."],
  [hold("slot", nowMs + 3000), "Nothing is due at once. A round is due in 3s."],
  [hold("budget"), "Nothing is due at once. The sweep is due in 2h 0m."],
])("the dialog to resume allows for what resuming does to the hold %j", async (held, words) => {
  const engine = new FakeEngine();
  const holds = { round: [hold("paused"), held], sweep: [hold("paused"), hold("sweep-time", nowMs + 7_200_000)] };
  engine.status = aStatus({ paused: true, holds, slots: { used: 2, open: 3, perDay: 5 } });
  const operator = await attach(engine);
  await operator.press("p");
  expect(operator.reads()).toContain(words);
});
