import { expect, test } from "vitest";
import { answerIn } from "../support/answers.js";
import { play } from "../support/runner.js";
import { delegations, type Move } from "./mock/protocol.js";
import { enter } from "./real-clis.js";

const launch = { prompt: "Lead the work." };
const answer = { forecasts: [{ id: "1", probabilities: { Yes: 0.7 } }] };
const notMeant = JSON.stringify({ forecasts: [{ id: "1", probabilities: { Yes: 0.1 } }] });

test("Claude's answer stands when a background task wakes it for one more remark", async () => {
  const { mock, contestant, env } = await enter("claude");
  const moves = [{ command: "sleep 2", run_in_background: true }, { text: JSON.stringify(answer) }];
  mock.script = () => moves.shift() ?? { text: "The task has ended." };
  const run = await play(contestant, { env, launch });
  expect(run.textsOf("text")).toEqual([JSON.stringify(answer), "The task has ended."]);
  expect([run.exit, answerIn(run.answer)]).toEqual(["finished", answer]);
});

test.each(["claude", "codex", "grok"] as const)("what a subagent of %s says is not the answer", async (cli) => {
  const { mock, contestant, env } = await enter(cli);
  const moves: Move[] = [...delegations[cli]];
  let subagentTurns = 0;
  mock.script = ({ body }) => {
    if (body.includes(launch.prompt)) return moves.shift() ?? { text: "Done." };
    subagentTurns++;
    return { text: notMeant };
  };
  const run = await play(contestant, { env, launch });
  expect(subagentTurns).toBeGreaterThan(0);
  expect(run).toMatchObject({ exit: "finished", answer: "Done.", modelSwitched: false });
  expect(run.textsOf("text")).toEqual(["Done."]);
  expect(run.textsOf("unknown")).toEqual([]);
});

test("what Grok's subagent says in the background, while Grok waits for it, is not the answer", async () => {
  const { mock, contestant, env } = await enter("grok");
  const moves = [
    () => ({ tool: "spawn_subagent", input: { description: "Help", prompt: "Help.", background: true } }),
    (body: string) => ({
      tool: "get_command_or_subagent_output",
      input: { task_ids: [/subagent_id: ([\da-f-]{36})/.exec(body)?.[1]], timeout_ms: 60_000 },
    }),
  ];
  mock.script = ({ body, hasToolResult }) => {
    if (body.includes(launch.prompt)) return moves.shift()?.(body) ?? { text: "Done." };
    return hasToolResult ? { text: notMeant } : { command: "sleep 1" };
  };
  const run = await play(contestant, { env, launch });
  expect(run.textsOf("tool-result")).toContain(notMeant);
  expect(run).toMatchObject({ exit: "finished", answer: "Done." });
});
