import fc from "fast-check";
import { expect, test } from "vitest";
import { readAnswers } from "../../../src/record/rules/answers.js";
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
  ['{"Yes":0.7,"No":0.3,"confidence":0.9}', [0.7, 0.3]],
  ['{"Yes":1}', [1, 0]],
  ['{"Yes":99.5,"No":0.5}', [0.995, 0.005]],
  ['{"Yes":60,"No":30}', [0.666667, 0.333333]],
  ['{"Yes":"99%","No":"1 %"}', [0.99, 0.01]],
  ['{"Yes":"1%"}', [0.01, 0.99]],
  ['{"Yes":7E-1,"\\u004eo":3e-1}', [0.7, 0.3]],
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
  ['{"Yes":0.7,"Yes":0.3}', "an outcome is given twice"],
  ['{"Owls":1}', "a label matches no outcome"],
  ['{"Yeah":99,"No":1}', "a label matches no outcome"],
  ['{"Yeah":"likely","No":1}', "a label matches no outcome"],
  ['{"Yes":0.5,"No":0.42,"Draw":0.08}', "a label matches no outcome"],
  ['{"Yes":95,"No":0.05}', "the values mix percentages and fractions"],
  ['{"Yes":"95%","No":0.04}', "the values mix percentages and fractions"],
  ['{"Yes":"0.6%","No":"0.4%"}', "the values add up to 1%"],
  ['{"Yes":1.05}', "a lone value may be a percentage"],
  ["{}", "an outcome has no probability"],
  ["null", "no probabilities"],
])("%s is missed: %s", (given, missed) => {
  expect(answerTo(given)).toEqual({ missed });
});

test("two of three outcomes do not imply the third, and any label is only a label", () => {
  expect(answerTo('{"A":0.5,"B":0.45}', ["A", "B", "C"])).toEqual({ missed: "an outcome has no probability" });
  expect(answerTo('{"__proto__":0.25,"10":0.75}', ["__proto__", "10"])).toEqual({ probabilities: [0.25, 0.75] });
});

test.each([
  ["Hawai'i", "Hawai’i"],
  ["Hawaiʻi", "hawai'i"],
  ["Atl\u00e9tico", "Atle\u0301tico"],
  ["Owls (-1.5)", "Owls (−1.5)"],
  ["10–19", "10-19"],
  ['The "Owls"', "The “Owls”"],
  ["Gießen", "GIESSEN"],
  ["Owls", "Ｏｗ\u200bls"],
])("the outcome %s may be written %s", (outcome, label) => {
  const given = JSON.stringify({ [label]: 99, Stanford: 1 });
  expect(answerTo(given, [outcome, "Stanford"])).toEqual({ probabilities: [0.99, 0.01] });
});

test("outcomes that differ only in typography must be written as they are", () => {
  expect(answerTo('{"1–0":0.8}', ["1-0", "1–0"])).toEqual({ probabilities: [0.2, 0.8] });
  expect(answerTo('{"1—0":0.8}', ["1-0", "1–0"])).toEqual({ missed: "a label matches no outcome" });
});

test("a list's positions are not labels", () => {
  expect(answerTo("[0.7,0.3]", ["1", "0"])).toEqual({ missed: "no probabilities" });
});

test.each([
  [[1, 70, 0.2, 0.3], { missed: "a lone value may be a percentage" }],
  [[0.5, 70, 20], { missed: "a lone value may be a percentage" }],
  [[0.5, 70, 0.2], { probabilities: [0.5, 0.5] }],
  [[0, 70, 20], { probabilities: [0, 1] }],
])("the first of the lone values %j is %j", (values, answer) => {
  const forecasts = values.map((Yes, id) => ({ id, probabilities: { Yes } }));
  const markets = values.map((_, id) => marketOf(String(id)));
  expect(readAnswers(JSON.stringify({ forecasts }), markets)[0]).toEqual(answer);
});

test.each([
  ["9007199254740993", ["9007199254740993", "9007199254740992"]],
  ["1.10", ["1.10", "1.1"]],
  ["7.0", ["7", "70"]],
])("the bare id %s names the first of %j", (id, ids) => {
  const markets = ids.map((each) => marketOf(each));
  expect(readAnswers(`{"forecasts":[{"id":${id},"probabilities":{"Yes":0.9}}]}`, markets)).toEqual([
    { probabilities: [0.9, 0.1] },
    { missed: "not answered" },
  ]);
});

test("two rows that ran together forecast neither market", () => {
  const message = '{"forecasts":[{"id":7,"probabilities":{"Yes":0.9},"id":9}]}';
  expect(readAnswers(message, [marketOf("7"), marketOf("9")])).toEqual(
    Array(2).fill({ missed: "its row repeats a key" }),
  );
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
  ["a flood of keys", `{${'"x":0,'.repeat(100_000)}${object(0.9).slice(1)}`],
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
