import { expect, test } from "vitest";
import { bettor, contestant, round } from "../support/invented-record.js";
import { siteOf, steadyRecord, wordsOf } from "./sites.js";

const everyone = [{ ...contestant("ann"), cli: "baseline", model: "coin" }, contestant("bob")];
const events = ["thought", "text"].map((kind) => ({ kind, text: "Words", offsetMs: 0 }));
const site = siteOf(
  steadyRecord(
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
  ),
);
const descriptionOf = (path: string) => /og:description" content="([^"]*)"/.exec(site.text(path))?.[1];

test.each(["rounds/1.html", "sweeps/2026-10-09.html"])("%s and its shared link say who is a baseline", (path) => {
  for (const text of [wordsOf(site, path), descriptionOf(path)]) {
    expect(text).toContain("no AI, but fixed rules for comparison. ANN always says 50/50.");
    expect(text).not.toContain("AI agents");
  }
  expect(wordsOf(site, path).match(/\S+ \S+ · a baseline, no AI/g)).toEqual(["ANN ann-1 · a baseline, no AI"]);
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
