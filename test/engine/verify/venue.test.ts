import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packagePath } from "../../../src/engine/base/installation.js";
import { publicRecordOf } from "../../../src/engine/publish/disclose.js";
import { Findings } from "../../../src/engine/verify/findings.js";
import { checkAgainstVenue } from "../../../src/engine/verify/venue/check-venue.js";
import { forecaster, publisher, round, snapshot, sweep, swept, timeMs, voided } from "../../support/invented-record.js";
import { scratchDir } from "../../support/scratch.js";
import { firstReleaseDir, format1Site } from "../publish/export/site.js";
import { check, findingsOf } from "./check.js";

// The market is sealed on day 0 at 07:00, closes on day 5, and may be given up from day 35.
const yes = (day: number | null) => ({
  state: "resolved",
  payoutsMicros: [1e6, 0],
  resolvedAtMs: day === null ? null : timeMs(day),
});

async function verdict(parts, resolution, headDay: number) {
  const findings = new Findings();
  const venue = {
    refresh: async () => new Map(),
    resolutions: async (markets) => new Map([[resolution ? markets[0].conditionId : "another", resolution]]),
  };
  const report = await checkAgainstVenue(publicRecordOf(snapshot(parts), publisher), timeMs(headDay), venue, findings);
  if (findings.count > 0) return "fault";
  if (report.unconfirmed > 0) return "unconfirmed";
  return report.since.length > 0 ? "since" : "agrees";
}

test.each([
  ["Yes", 6, yes(6), 10, "agrees"],
  ["Yes", 6, yes(null), 10, "agrees"],
  ["No", 6, yes(6), 10, "fault"],
  ["split", 6, yes(6), 10, "fault"],
  ["No", 6, yes(11), 10, "since"],
  ["Yes", 6, yes(0), 10, "fault"],
  ["Yes", 0, yes(6), 10, "fault"],
  ["Yes", 6, { state: "open" }, 10, "fault"],
  ["Yes", 6, { state: "disputed" }, 10, "since"],
  ["Yes", 6, { state: "closed" }, 10, "unconfirmed"],
  ["Yes", 6, null, 10, "fault"],
  ["open", 0, { state: "closed" }, 10, "agrees"],
  ["open", 0, yes(6), 10, "fault"],
  ["open", 0, yes(9.99), 10, "since"],
  ["open", 0, yes(11), 10, "since"],
  ["open", 0, yes(null), 10, "since"],
  ["open", 0, yes(null), 40, "fault"],
  ["void", 0, { state: "cancelled" }, 10, "agrees"],
  ["void", 0, yes(6), 10, "fault"],
  ["void", 0, yes(6), 40, "fault"],
  ["void", 0, yes(38), 40, "agrees"],
  ["void", 0, { state: "open" }, 10, "fault"],
  ["void", 0, { state: "open" }, 40, "agrees"],
])(
  "a market exported as %s on day %d, that the venue has as %j, with the head on day %d: %s",
  async (ending, day, resolution, headDay, expected) => {
    const sweeps = [sweep(0, [swept("1", ending, timeMs(day))], [forecaster("ann", [0.5])])];
    expect(await verdict({ sweeps }, resolution, headDay)).toBe(expected);
  },
);

test("a round that is void for its market needs one that was cancelled, or had resolved", async () => {
  const rounds = [voided(round(1, "Yes", []), "market")];
  const verdicts = await Promise.all(
    [{ state: "cancelled" }, yes(0), yes(6)].map((each) => verdict({ rounds }, each, 10)),
  );
  expect(verdicts).toEqual(["agrees", "agrees", "fault"]);
});

test("the venue may be a replay file or a [venue] table, and an export of format 1 can be checked", async () => {
  const [site, file] = [format1Site(), join(firstReleaseDir, "home/markets.jsonl")];
  const toml = join(scratchDir(), "pitboss.toml");
  writeFileSync(toml, `\ufeff[venue]\r\nkind = "Replay"\r\nfile = "${file}"\r\n[contestants.a]\r\n`);
  for (const venue of [file, toml]) expect(await findingsOf(site, { venue })).toBe("");
  expect(await findingsOf(site, { venue: packagePath("data/rehearsal.jsonl") })).toMatch(
    /knows none|does not know it|has another result/,
  );
  writeFileSync(toml, "[rules]");
  await expect(check(site, { venue: toml })).rejects.toThrow("has no [venue] table");
});
