import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchDir } from "../../../support/scratch.js";
import { never, venueOf } from "../../../support/venues.js";

test.each([
  ["2026-10-01T00:00:00Z", false],
  ["2026-10-10T00:00:00Z", false],
  ["2026-10-11T00:00:00Z", true],
])("at %s, whether the check says that the file is used up is %s", async (now, isUsedUp) => {
  const file = join(scratchDir(), "markets.jsonl");
  const times = {
    opens_at: "2026-10-09T00:00:00Z",
    closes_at: "2026-10-11T00:00:00Z",
    resolves_at: "2026-10-12T00:00:00Z",
  };
  const market = { id: 1, category: "Sports", question: "Who wins?", outcomes: ["Owls", "Foxes"], prices: [0.6, 0.4] };
  writeFileSync(file, JSON.stringify({ ...market, ...times, winner: "Owls" }));
  const { detail } = await venueOf({ kind: "replay", file, orders: "paper" }, { nowMs: () => Date.parse(now) }).check(
    never,
  );
  expect(detail.includes("all of them have closed")).toBe(isUsedUp);
});
