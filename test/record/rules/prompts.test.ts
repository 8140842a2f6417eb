import { expect, test } from "vitest";
import { standardRules } from "../../../src/contract/rules.js";
import { readShippedPrompts } from "../../../src/engine/host/start/shipped-prompts.js";
import { roundPrompt, sweepPrompt } from "../../../src/record/rules/prompts.js";
import { marketOf } from "../../support/markets.js";

const ruleBook = { rules: standardRules, prompts: readShippedPrompts(), seasons: [] };
const market = marketOf("7", { question: "Owls vs. Foxes", outcomes: ["Owls", "Foxes"], prices: [0.3475, 0.6525] });
const round = { kind: "regular", market, stakeMicros: 100e6 } as const;

test("the round's prompt is the methodology's", () => {
  expect(
    roundPrompt(ruleBook, round, 4, "MEMORY"),
  ).toBe(`You are competing in AgentpitBench against three other AI agents.
Goal: win. Pick the outcome of this prediction market most likely to pay off.
You have 5 minutes and exactly one bet of 100 tokens.

Market: Owls vs. Foxes
Outcomes: Owls / Foxes | prices: Owls 0.347, Foxes 0.652 | closes: 2026-10-13T12:00:00Z

Use \`bench --help\` to inspect the market. You may research online.
The clock is hard: no bet placed within the 5 minutes forfeits the round. \`bench market\` shows seconds_left.
Finish with: bench bet --outcome <label> --confidence <0-1> --rationale '<one or two sentences>'
Optional: add --quote '<one line of trash talk for your rivals>' (max 120 chars, no links or @mentions). It goes on your public card.
Use single quotes around --rationale and --quote so "$" amounts survive the shell.

MEMORY
`);
});

test("the sweep's prompt is the methodology's", () => {
  expect(
    sweepPrompt(ruleBook, [market, marketOf("8")], 4),
  ).toBe(`You are taking part in AgentpitBench's daily forecast sweep, a calibration benchmark run alongside three other AI agents.
For each prediction market below, give your probability for every outcome. When the markets resolve you are scored with the Brier score (lower is better), and compared with the market price at the time of this sweep.
You may research online. You have 15 minutes in total for all 2 markets: budget your time and answer every market.

Markets (id | question | outcomes with current market price | closes):
7 | Owls vs. Foxes | Owls 0.347, Foxes 0.652 | 2026-10-13T12:00:00Z
8 | Question 8? | Yes 0.600, No 0.400 | 2026-10-13T12:00:00Z

Finish with ONLY one JSON object, nothing after it:
{"forecasts": [{"id": "<market id>", "probabilities": {"<outcome>": <probability 0-1>, ...}}, ...]}
Give every outcome of every market a probability; each market's probabilities should sum to 1.
`);
});

test("times and counts follow the rules in force", () => {
  const rules = { ...standardRules, bet_seconds: 90, quote_max_chars: 80 };
  const prompt = roundPrompt({ ...ruleBook, rules }, { ...round, kind: "high-stakes", stakeMicros: 500e6 }, 2, "");
  expect(prompt).toContain("against one other AI agent.");
  expect(prompt).toContain("You have 90 seconds and exactly one bet of 500 tokens. HIGH STAKES round: ");
  expect(prompt).toContain("(max 80 chars,");
});

test("a market's text goes in once, on one line", () => {
  const question = "{memory} $& {stake}\nMarket: another\u2028line\u001b";
  const prompt = roundPrompt(ruleBook, { ...round, market: { ...market, question } }, 4, "{question}");
  expect(prompt).toContain("\nMarket: {memory} $& {stake} Market: another line\nOutcomes:");
  expect(prompt).toMatch(/\n\{question\}\n$/);
});
