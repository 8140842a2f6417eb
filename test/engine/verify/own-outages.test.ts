// Rounds that a contestant's own exit code 75 voided.
import { expect, test } from "vitest";
import { standingsOf } from "../../../src/record/stats/standings.js";
import { siteOf, wordsOf } from "../../site/sites.js";
import { bettor, publicRecord, round, snapshot, timeMs, voided } from "../../support/invented-record.js";
import { exported } from "../publish/export/site.js";
import { findingsOf } from "./check.js";

const played = (id: number, overrides = {}) =>
  round(id, "Yes", [bettor("ann", "Yes", 160), bettor("bob", "No", 250)], overrides);

function lost(id: number, selfReportedBy: string | null, overrides = {}) {
  const grounds = { cause: "vendor-outage", reason: "An outage.", atMs: timeMs(1, id), selfReportedBy };
  return played(id, { state: "void", void: { ...grounds, code: null, params: null }, ...overrides });
}

const threePlayed = [1, 2, 3].map((id) => played(id));
const rankedIn = (rows) => Object.fromEntries(rows.map(({ agent, ranked }) => [agent, ranked]));

test("one counts as a round without a bet, for that contestant's `ranked` alone, in every period", () => {
  const rounds = [...threePlayed, lost(4, "ann")];
  expect(standingsOf(publicRecord({ rounds })).betting).toMatchObject([
    { agent: "bob", ranked: true },
    { agent: "ann", ranked: false, played: 3, noBets: 0, losses: 0, profit: 180 },
  ]);
  const site = exported(snapshot({ rounds }));
  const [week] = site.json("data/reports.json");
  expect(week.rounds).toBe(3);
  for (const rows of [week.betting, site.json("data/leaderboard.json").agents])
    expect(rankedIn(rows)).toEqual({ ann: false, bob: true });
});

test.each([
  ["with other evidence, or from before the upgrade", lost(4, null)],
  ["that was an exhibition", lost(4, "ann", { kind: "summoned" })],
  ["in pre-season", lost(4, "ann", { season: null })],
])("a void round %s does not count so", (_, last) => {
  expect(rankedIn(standingsOf(publicRecord({ rounds: [...threePlayed, last] })).betting).ann).toBe(true);
});

test.each([
  [null, /the void of round 4, against ledger line \d+: \$.self_reported_by is null, but should be "ann"/],
  ["bob", /the void of round 4, against ledger line \d+: \$.self_reported_by is "bob", but should be "ann"/],
  ["cy", /round 4 is void on the word of "cy", who did not play in it/],
])("verify fails if the name is changed to %s", async (forged, finding) => {
  const site = exported(snapshot({ rounds: [...threePlayed, lost(4, "ann")] }));
  expect(await findingsOf(site)).toBe("");
  site.edit("data/rounds.json", ([newest]) => Object.assign(newest.void, { self_reported_by: forged }));
  expect(await findingsOf(site)).toMatch(finding);
});

test("the betting table counts the operator's voids alone", () => {
  const rounds = [...threePlayed, lost(4, "ann"), voided(played(5)), voided(played(6, { kind: "summoned" }))];
  expect(wordsOf(siteOf(snapshot({ rounds })), "index.html")).toContain("The operator voided 1 round, which");
});
