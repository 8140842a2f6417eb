import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { sensitiveWords } from "../../../src/record/rules/subject.js";
import { outsideData, testWithOutsideData } from "../../support/outside-data.js";

interface Row {
  question: string;
  tags?: string[];
  sensitive: boolean;
  why: string;
}

/** The held-out part is the third of the `why` groups whose SHA-256 sorts first. */
function measure(part: "held out" | "tuning") {
  const lines = readFileSync(outsideData("subjects/sensitive-markets.jsonl"), "utf8").trim().split("\n");
  const rows = lines.map((line): Row => JSON.parse(line));
  const hashOf = ({ why }: Row) => createHash("sha256").update(why).digest("hex");
  const groups = [...new Set(rows.map(hashOf))].sort();
  const heldOut = groups.slice(0, groups.length / 3);
  const inPart = rows.filter((row) => heldOut.includes(hashOf(row)) === (part === "held out"));
  const tally = (sensitive: boolean) => {
    const labelled = inPart.filter((row) => row.sensitive === sensitive);
    const stopped = labelled.filter(({ question, tags }) => sensitiveWords({ question, tags: tags ?? [] }).length > 0);
    return `${stopped.length} of ${labelled.length}`;
  };
  return { sensitiveStopped: tally(true), othersStopped: tally(false) };
}

// These are measurements, not targets. They keep docs/contributing/subject-filter.md true when the lexicon changes.
testWithOutsideData("the figures in the manual are those of the lexicon as it stands", () => {
  expect(measure("tuning")).toEqual({ sensitiveStopped: "112 of 112", othersStopped: "0 of 230" });
  expect(measure("held out")).toEqual({ sensitiveStopped: "59 of 61", othersStopped: "4 of 136" });
});
