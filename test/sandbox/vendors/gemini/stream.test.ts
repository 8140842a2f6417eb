import { expect, test } from "vitest";
import { reading, recording } from "../recordings.js";

test("the answer is what the model said after its last tool call", () => {
  const [init = "", prompt = "", ...rest] = recording("gemini", "empty-answer").stdout;
  const run = reading("gemini").stdout(init, prompt, { type: "message", role: "assistant", content: "Hm." }, ...rest);
  expect(run.end(0)).toMatchObject({ exit: "finished", answer: "" });
});
