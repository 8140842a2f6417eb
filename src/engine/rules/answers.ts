import * as z from "zod";
import type { Market } from "../../contract/market.js";
import type { Answer } from "../../contract/records.js";
import { roundTo, toProbabilities } from "../../contract/units.js";
import { oneLine } from "../../text/trim.js";
import { findAnswer } from "./find-answer.js";
import { outcomeIndexOf } from "./labels.js";

const maxRows = 5000;
const rowsSchema = z.array(z.unknown()).max(maxRows);
const rowSchema = z.object({ id: z.union([z.string(), z.number()]), probabilities: z.unknown().optional() });
const decimal = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

/** One answer for each market, from an agent's final message. Of a repeated id, the last valid row counts. */
export function readAnswers(message: string, markets: Market[]): Answer[] {
  const found = findAnswer(message);
  if (!found) return markets.map(() => ({ missed: "no complete JSON object with forecasts" }));
  const rows = rowsSchema.safeParse(found.forecasts);
  if (!rows.success) return markets.map(() => ({ missed: `forecasts is not a list of at most ${maxRows} rows` }));

  const answers: Answer[] = markets.map(() => ({ missed: "not answered" }));
  const positions = new Map(markets.map((market, position) => [oneLine(market.id), position]));
  for (const { data: row } of rows.data.map((raw) => rowSchema.safeParse(raw))) {
    const position = positions.get(oneLine(String(row?.id ?? ""))) ?? -1;
    const market = markets[position];
    if (!row || !market) continue;
    const answer = readProbabilities(row.probabilities, market.outcomes);
    if ("probabilities" in answer || !isForecast(answers[position])) answers[position] = answer;
  }
  return answers;
}

export function isForecast(answer: Answer | undefined): answer is { probabilities: number[] } {
  return answer !== undefined && "probabilities" in answer;
}

function readProbabilities(given: unknown, outcomes: string[]): Answer {
  if (typeof given !== "object" || given === null) return { missed: "no probabilities" };
  const values: (number | undefined)[] = outcomes.map(() => undefined);
  for (const [label, raw] of Object.entries(given)) {
    const index = outcomeIndexOf(outcomes, label);
    if (index < 0) continue;
    const value: unknown = typeof raw === "string" && decimal.test(raw.trim()) ? Number(raw) : raw;
    if (typeof value !== "number" || !Number.isFinite(value)) return { missed: "a value is not a number" };
    if (value < 0) return { missed: "a value is negative" };
    if (values[index] !== undefined) return { missed: "an outcome is given twice" };
    values[index] = value;
  }

  const known = values.filter((value) => value !== undefined);
  const total = roundTo(
    known.reduce((sum, value) => sum + value, 0),
    9,
  );
  if (outcomes.length === 2 && known.length === 1) {
    if (total > 100) return { missed: "a value is over 100%" };
    const rest = Math.max(0, (total <= 1 ? 1 : 100) - total);
    return { probabilities: toProbabilities(values.map((value) => value ?? rest)) };
  }
  if (known.length < outcomes.length) return { missed: "an outcome has no probability" };
  const addsUp = (total >= 0.9 && total <= 1.1) || (total >= 90 && total <= 110);
  return addsUp ? { probabilities: toProbabilities(known) } : { missed: `the values add up to ${total}` };
}
