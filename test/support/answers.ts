import { findAnswer } from "../../src/record/rules/find-answer.js";
import { WrittenObject } from "../../src/record/rules/written-json.js";

/** The answer that the engine finds in an agent's words, as plain JSON, or null. */
export function answerIn(text: string) {
  const plain = (_: string, value: unknown) => {
    if (value instanceof WrittenObject) return Object.fromEntries(value.entries);
    // The engine keeps a fraction as its digits.
    return typeof value === "string" && /^\d*\.\d+$/.test(value) ? Number(value) : value;
  };
  return JSON.parse(JSON.stringify(findAnswer(text), plain));
}
