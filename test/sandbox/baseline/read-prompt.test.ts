import { expect, test } from "vitest";
import { readRound, readSweep } from "../../../src/sandbox/baseline/read-prompt.js";
import { type Prices, roundPrompt, sweepPrompt } from "./prompts.js";

const pricesOf = (labels: string[]): Prices =>
  labels.map((label, index) => [label, index === 0 ? 0.4 : 0.6 / (labels.length - 1)]);
const offersOf = (labels: string[]) => pricesOf(labels).map(([label, price]) => ({ label, price }));

const markets: [string, string[]][] = [
  ["Will it rain?", ["Yes", "No"]],
  ["Cup | Week 3 | Owls vs. Foxes", ["Owls", "Draw", "Foxes"]],
  ["Will he bat 0.300, or 0.250, | or less?", ["Over 2.5", "Under 2.5"]],
  ["Who wins?", ["Smith, J. / Lee, K.", "Diaz, A. / 76ers"]],
  ["Which | pair?", ["A | 1", "B | 2"]],
  ["Which one?", ["A", "B | C", "D"]],
  ["The rate?", ["0.250", "0.500"]],
  ["Outcomes: {prices}?", ["__proto__", "-3.5"]],
];

test.each([...markets, ["Trick?", ["A 0.100, B", "C | prices: D | closes: E"]] as [string, string[]]])(
  "a round on %j with %j is read",
  (question, labels) => {
    expect(readRound(roundPrompt(question, pricesOf(labels)))).toEqual({ question, offers: offersOf(labels) });
  },
);

test("every line of a sweep is read, whatever its question and labels hold", () => {
  expect(readSweep(sweepPrompt(markets.map(([question, labels]) => [question, pricesOf(labels)])))).toEqual(
    markets.map(([question, labels], index) => ({ id: `${index + 1}`, question, offers: offersOf(labels) })),
  );
});
