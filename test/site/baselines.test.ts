import { expect, test } from "vitest";
import { bettor, contestant, round } from "../support/invented-record.js";
import { siteOf, steadyRecord, wordsOf } from "./sites.js";

const events = ["thought", "text"].map((kind) => ({ kind, text: "Words", offsetMs: 0 }));

/** ANN plays with that model, and has these settings today. */
function siteWhere(model: string, today: object) {
  const everyone = [{ ...contestant("ann"), ...today }, contestant("bob")];
  const record = steadyRecord(
    3,
    { ann: 0.9, bob: 0.1 },
    {
      roster: everyone,
      everyContestant: everyone,
      rounds: [
        round(1, "Yes", [bettor("bob", "No", 160), bettor("ann", "Yes", 160)]),
        round(2, "Yes", [bettor("bob", "No", 160)]),
      ],
      transcript: () => ({ prompt: "The prompt", events }),
    },
  );
  for (const run of [...record.rounds.flatMap(({ entries }) => entries), ...record.sweeps.flatMap(({ runs }) => runs)])
    if (run.agent === "ann") Object.assign(run, { requestedModel: model, reportedModel: model });
  return siteOf(record);
}

const site = siteWhere("coin", { cli: "baseline", model: "coin" });
const descriptionOf = (path: string) => /og:description" content="([^"]*)"/.exec(site.text(path))?.[1];

test.each(["rounds/1.html", "sweeps/2026-10-09.html"])("%s and its shared link say who is a baseline", (path) => {
  for (const text of [wordsOf(site, path), descriptionOf(path)]) {
    expect(text).toContain("no AI, but fixed rules for comparison. ANN always says 50/50.");
    expect(text).not.toContain("AI agents");
  }
  expect(wordsOf(site, path).match(/\S+ \S+ · a baseline, no AI/g)).toEqual(["ANN coin · a baseline, no AI"]);
});

test("a round without a baseline mentions none", () => {
  expect(site.text("rounds/2.html")).not.toContain("baseline");
  expect(descriptionOf("rounds/2.html")).toContain("A betting round of AI agents");
});

test.each(["transcripts/1", "transcripts/sweep/2026-10-09"])("in %s only an AI agent thinks", (dir) => {
  expect(site.text(`${dir}/ann.html`)).not.toMatch(/The agent (thinks|says)|an AI agent/);
  expect(wordsOf(site, `${dir}/ann.html`)).toMatch(/ANN always says 50\/50\..*The baseline’s stock remark/);
  expect(wordsOf(site, `${dir}/bob.html`)).toContain("The agent thinks");
});

test("a baseline has no views", () => {
  expect(wordsOf(site, "index.html")).toContain(
    "BOB has views of its own. ANN departs from the market’s price by a fixed rule.",
  );
  expect(wordsOf(site, "agents/ann.html")).toContain("40.0 points by a fixed rule");
  expect(wordsOf(site, "agents/ann.html")).not.toContain("views");
});

test.each([
  ["coin", { cli: "claude", model: "opus" }, true],
  ["opus", { cli: "baseline", model: "coin" }, false],
  ["coin", { cli: "command", model: "coin" }, false],
])("a play by %s is marked by what played it, though its key is now %o", (model, today, isMarked) => {
  const changed = siteWhere(model, today);
  const plays = ["rounds/1", "sweeps/2026-10-09", "transcripts/1/ann", "transcripts/sweep/2026-10-09/ann"];
  expect(plays.filter((path) => changed.text(`${path}.html`).includes("no AI"))).toEqual(isMarked ? plays : []);
});
