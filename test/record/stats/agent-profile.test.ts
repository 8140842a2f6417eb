import { expect, test } from "vitest";
import { agentProfileOf } from "../../../src/record/stats/agent-profile.js";
import { forecaster, market, publicRecord, sweep, swept } from "../../support/invented-record.js";

test("a profile gives the scores by day and category, and the misses that cost most", () => {
  const even = (id: string, category: string) => swept(market(id, { prices: [0.5, 0.5], category }), "Yes");
  const record = publicRecord({
    sweeps: [
      sweep(-1, [even("early", "art")], [forecaster("ann", [0])]),
      sweep(0, [even("a", "art"), even("b", "sport")], [forecaster("ann", [0.9, 0.3])]),
      sweep(1, [even("c", "sport"), even("d", "sport")], [forecaster("ann", [0.1, null])]),
    ],
  });
  const runIdOn = (date: string) => Number(date.slice(-2));
  const score = (key: string, n: number, brier: number) => ({
    key,
    n,
    brier: expect.closeTo(brier, 9),
    crowdBrier: 0.25,
  });
  expect(agentProfileOf(record, "ann", runIdOn)).toMatchObject({
    days: [score("2026-10-10", 1, 0.81), score("2026-10-09", 2, (0.01 + 0.49) / 2)],
    categories: [score("sport", 2, (0.49 + 0.81) / 2), score("art", 1, 0.01)],
    worstMisses: [
      { market: { id: "c" }, winner: "Yes", probability: 0.1, crowdProbability: 0.5 },
      { market: { id: "b" }, date: "2026-10-09", runId: 9 },
    ],
  });
  expect(() => agentProfileOf(record, "nobody", runIdOn)).toThrow('There is no contestant "nobody".');
});
