import fc from "fast-check";
import { expect, test } from "vitest";
import { readAnswers } from "../../../src/engine/rules/answers.js";
import { marketOf } from "../../support/markets.js";

const answerTo = (probabilities: string, outcomes = ["Yes", "No"]) =>
  readAnswers(`{"forecasts":[{"id":"7","probabilities":${probabilities}}]}`, [marketOf("7", { outcomes })])[0];

test.each([
  ['{"Yes":0.8,"No":0.2}', [0.8, 0.2]],
  ['{" yes ":"0.8","NO":"0.2"}', [0.8, 0.2]],
  ['{"Yes":1,"No":0}', [1, 0]],
  ['{"Yes":99,"No":1}', [0.99, 0.01]],
  ['{"Yes":0.6,"No":0.3}', [0.666667, 0.333333]],
  ['{"Yes":0.8,"No":0.3}', [0.727273, 0.272727]],
  ['{"No":0.95}', [0.05, 0.95]],
  ['{"Yes":70}', [0.7, 0.3]],
  ['{"Yes":0.7,"No":0.3,"why":"form"}', [0.7, 0.3]],
])("%s is the forecast %j", (given, probabilities) => {
  expect(answerTo(given)).toEqual({ probabilities });
});

test.each([
  ['{"Yes":0,"No":0}', "the values add up to 0"],
  ['{"Yes":0.5,"No":0.39}', "the values add up to 0.89"],
  ['{"Yes":60,"No":0.4}', "the values add up to 60.4"],
  ['{"Yes":1.1,"No":-0.1}', "a value is negative"],
  ['{"Yes":101}', "a value is over 100%"],
  ['{"Yes":"","No":1}', "a value is not a number"],
  ['{"Yes":1e999}', "a value is not a number"],
  ['{"Yes":0.5,"yes":0.5}', "an outcome is given twice"],
  ['{"Owls":1}', "an outcome has no probability"],
  ["null", "no probabilities"],
])("%s is missed: %s", (given, missed) => {
  expect(answerTo(given)).toEqual({ missed });
});

test("two of three outcomes do not imply the third, and any label is only a label", () => {
  expect(answerTo('{"A":0.5,"B":0.45}', ["A", "B", "C"])).toEqual({ missed: "an outcome has no probability" });
  expect(answerTo('{"__proto__":0.25,"10":0.75}', ["__proto__", "10"])).toEqual({ probabilities: [0.25, 0.75] });
});

const object = (yes: number) => `{"forecasts": [{"id": 7, "probabilities": {"Yes": ${yes}}}]}`;

test.each([
  ["prose and a fence", `A 6" gap {so to say}. \n\`\`\`json\n${object(0.9)}\n\`\`\`\nDone: {"a": 1}`],
  ["an earlier draft", `${object(0.1)} On second thoughts: ${object(0.9)}`],
  ["a later one that is cut off", `${object(0.9)} ${object(0.1).slice(0, -2)}`],
  ["other keys first", `{"note": "a } brace", ${object(0.9).slice(1)}`],
  ["a wrapper", `{"result": ${object(0.9)}}`],
  [
    "junk rows and a bad repeat",
    '{"forecasts": [3, {"id": 7, "probabilities": {"Yes": 0.9}}, {"id": "7"}, {"id": 8}]}',
  ],
])("the answer is found despite %s", (_, message) => {
  expect(readAnswers(message, [marketOf("7"), marketOf("9")])).toEqual([
    { probabilities: [0.9, 0.1] },
    { missed: "not answered" },
  ]);
});

test.each([
  ["a truncated answer", object(0.9).slice(0, -1)],
  ["a megabyte of openings", '{"'.repeat(500_000)],
  ["deep nesting", `{"forecasts":${"[".repeat(100_000)}${"]".repeat(100_000)}}`],
])("%s is no answer", (_, message) => {
  expect(readAnswers(message, [marketOf("7")])).toEqual([{ missed: "no complete JSON object with forecasts" }]);
});

test("any JSON gives each market a reason, or probabilities that add up to 1", () => {
  const row = fc.record({
    id: fc.constant(7),
    probabilities: fc.dictionary(fc.constantFrom("Yes", "No"), fc.oneof(fc.double(), fc.jsonValue())),
  });
  const property = fc.property(fc.oneof(fc.jsonValue(), fc.array(row)), (forecasts) =>
    readAnswers(JSON.stringify({ forecasts }), [marketOf("7")]).every(
      (answer) => "missed" in answer || Math.abs(answer.probabilities.reduce((a, b) => a + b) - 1) < 2e-6,
    ),
  );
  fc.assert(property, { seed: 1, numRuns: 500 });
});
