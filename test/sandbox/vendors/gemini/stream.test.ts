import { expect, test } from "vitest";
import { reading, recording } from "../recordings.js";

test("what the model said before a tool call stands if it says nothing after it", () => {
  const [init = "", prompt = "", ...rest] = recording("gemini", "empty-answer").stdout;
  const run = reading("gemini").stdout(init, prompt, { type: "message", role: "assistant", content: "Hm." }, ...rest);
  expect(run.end(0)).toMatchObject({ exit: "finished", answer: "Hm." });
});
