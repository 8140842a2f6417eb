import fc from "fast-check";
import { expect, test } from "vitest";
import { findMentions } from "../../../src/record/transcripts/mentions.js";
import { withAnswerApart } from "../../../src/record/transcripts/written-answer.js";

const yesNo = ["Yes", "No"];
const markets = [
  { id: "4021", question: "Premier League: Manchester United vs. Arsenal", outcomes: ["Manchester United", "Arsenal"] },
  { id: "4022", question: "Premier League: Manchester City vs. Leeds", outcomes: ["Manchester City", "Leeds"] },
  { id: "7", question: "Premier League: Will Atlético's coach join?", outcomes: yesNo },
  { id: "a(b", question: "Will it snow?", outcomes: yesNo },
  { id: "9", question: "東京の気温は上がるか", outcomes: yesNo },
];

test.each([
  ["arsenal's defence is thin", ["4021"]],
  ["Manchester City look strong", ["4022"]],
  ["Rain in Manchester", ["4021", "4022"]],
  ["The Premier League is back, yes, and it will be good", []],
  ["On to 4021.", ["4021"]],
  ["14021 fans paid 0.4021, or $4021", []],
  ["They won 7 games", []],
  ["Market 7 is hard", ["7"]],
  ["Atletico will keep him", ["7"]],
  ["No snow is forecast", ["a(b"]],
  ["Snowden spoke", []],
  ["明日の東京は暑い", ["9"]],
])("%j mentions %j", (text, ids) => {
  const mentioned = markets.filter(
    (market) => findMentions([{ kind: "text", text }], market, markets).lines.length > 0,
  );
  expect(mentioned.map(({ id }) => id)).toEqual(ids);
});

test("an answer is cut out whole, however its lines are split among events", () => {
  const written = JSON.stringify({ forecasts: [{ id: "7", probabilities: { Yes: 0.5 } }] }, null, 1);
  const lines = `Thinking.\nHere: ${written} Bye.\nMore.`.split("\n");
  fc.assert(
    fc.property(fc.array(fc.boolean(), { minLength: lines.length, maxLength: lines.length }), (splits) => {
      const texts = lines
        .map((line, index) => line + (splits[index] ? "|" : "\n"))
        .join("")
        .split("|");
      const parts = withAnswerApart(
        texts.map((text) => ({ kind: "text", text, offsetMs: 0 })),
        ["named"],
      );
      const textsOf = (wanted: string) => parts.filter(({ kind }) => kind === wanted).map(({ text }) => text);
      expect([textsOf("json"), textsOf("answer")]).toEqual([[written], ["named"]]);
      expect(textsOf("text").join(" ").match(/\S+/g)).toEqual(["Thinking.", "Here:", "Bye.", "More."]);
    }),
    { seed: 1, numRuns: 50 },
  );
});
