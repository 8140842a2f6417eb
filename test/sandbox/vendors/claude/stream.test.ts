import { expect, test } from "vitest";
import { models, reading, replay } from "../recordings.js";

test("the CLI's version is taken from its stream", () => {
  expect(replay("claude", "success").cliVersion).toBe("2.1.358");
});

const says = (model: string, parent_tool_use_id: string | null = null) => ({
  type: "assistant",
  message: { model, content: [{ type: "text", text: `I am ${model}` }] },
  parent_tool_use_id,
});

test("a switch of model stays flagged after a switch back", () => {
  const run = reading("claude").stdout(says("claude-opus-4-8"), says(models.claude));
  expect(run.end(null)).toMatchObject({ reportedModel: "claude-opus-4-8", modelSwitched: true });
});

test("a subagent gives neither the model nor the answer", () => {
  const run = reading("claude").stdout(says(models.claude), says("claude-haiku-4-5", "toolu_1"));
  expect(run.end(null)).toMatchObject({ modelSwitched: false, answer: `I am ${models.claude}` });
});
