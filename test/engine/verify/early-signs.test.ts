import { expect, test } from "vitest";
import { exported, fullRecord } from "../publish/export/site.js";
import { findingsOf } from "./check.js";

test("verify recomputes the distance, the gap to the close and each wait", async () => {
  const site = exported(fullRecord());
  expect(await findingsOf(site.dir)).toBe("");
  site.edit("data/metrics.json", ({ forecast_accuracy: { agents, pairs } }) => {
    Object.assign(agents[0], { distance_from_crowd: 0.5, vs_close: { n: 1, mean_diff: -0.1, ci: [-0.1, -0.1] } });
    Object.assign(agents[0].vs_crowd, { sweeps_to_verdict: 3, no_estimate: null });
    pairs[0].sweeps_to_verdict = 0;
  });
  const findings = await findingsOf(site.dir);
  for (const place of [
    "distance_from_crowd is 0.5",
    "vs_close is",
    "vs_crowd.sweeps_to_verdict is 3",
    "no_estimate is null",
  ])
    expect(findings).toContain(place);
  expect(findings).toContain("pairs[0].sweeps_to_verdict is 0, but should be null");
});
