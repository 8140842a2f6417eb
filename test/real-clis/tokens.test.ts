import { describe, expect, test } from "vitest";
import type { Progress, Usage } from "../../src/contract/agent.js";
import { checkOf } from "../sandbox/vendors/stand-in.js";
import { start } from "../support/runner.js";
import type { Script } from "./mock/mock-vendor.js";
import { delegations } from "./mock/protocol.js";
import { clis, enter, type RealCli } from "./real-clis.js";

type Step = ReturnType<Script>;

const prompt = "Lead the work.";
const echo = { command: "echo one" };
/** The run is stopped when this reaches `bench`. The pause lets the CLI write its session files. */
const wait = { command: "sleep 1; bench market; sleep 600" };
const handBack = (cli: RealCli): Step =>
  cli === "gemini" ? { tool: "complete_task", input: { result: { response: "Helped." } } } : { text: "Helped." };

/** Plays the lead's and the subagents' steps, and stops the run at a `wait` or a silence. */
async function played(cli: RealCli, leadSteps: Step[], subagentSteps: Step[] = []) {
  const { mock, contestant, env } = await enter(cli);
  const [lead, subagent] = [[...leadSteps], [...subagentSteps]];
  const stop = new AbortController();
  mock.script = ({ body }) => {
    const step = (body.includes(prompt) ? lead : subagent).shift() ?? { text: "Done." };
    if (step === "silence") setTimeout(() => stop.abort(), 1000);
    return step;
  };
  const bench = async () => ({ ok: true as const, result: stop.abort() ?? {} });
  const progress: Progress[] = [];
  const onProgress = (each: Progress) => progress.push(each);
  const run = await start(contestant, { env, launch: { prompt, bench, onProgress, signal: stop.signal } });
  const ending = await run.ending;
  expect([lead, subagent]).toEqual([[], []]);
  return { ...run, ...ending, mock, progress, served: mock.served };
}

const figureOf = ({ inputTokens, outputTokens, isLowerBound = false }: Usage) => ({
  inputTokens,
  outputTokens,
  isLowerBound,
});

describe.each(clis)("%s reports", (cli) => {
  const delegation = delegations[cli];
  // Codex refuses a second subagent of the same name.
  const again = JSON.parse(JSON.stringify(delegation).replace('"task_name":"help"', '"task_name":"more"'));
  test.each<[string, string, Step[], Step[]]>([
    ["ends by itself", "finished", [echo], []],
    ["is stopped", "stopped", [echo, wait], []],
    ["ends after a subagent", "finished", delegation, [echo, handBack(cli)]],
    ["is stopped in its second subagent", "stopped", [...delegation, ...again], [echo, handBack(cli), wait]],
  ])("exactly what was served when it %s", async (_, exit, lead, subagent) => {
    const run = await played(cli, lead, subagent);
    expect({ exit: run.exit, ...figureOf(run.usage) }).toEqual({ exit, ...run.served, isLowerBound: false });
  });

  test.each<[string, Step[], Step[]]>([
    ["it is stopped in a request", [echo, "silence"], []],
    ["it is stopped in a subagent's request", delegation, [echo, "silence"]],
  ])("what was served as a lower bound when %s", async (_, lead, subagent) => {
    const { usage, served, progress } = await played(cli, lead, subagent);
    expect(figureOf(usage)).toEqual({ ...served, isLowerBound: true });
    // With no tool running, the engine would judge this silence.
    expect(progress.at(-1)?.isToolRunning).toBe(false);
  });

  test("a lower bound when a reply breaks off", async () => {
    const { usage, served } = await played(cli, [echo, "broken-off"]);
    expect(usage.isLowerBound).toBe(true);
    expect(usage.outputTokens).toBeLessThan(served.outputTokens);
    expect(usage.outputTokens).toBeGreaterThanOrEqual(served.outputTokens - 50);
  });
});

describe.each([
  ["claude", "WebSearch", /haiku/],
  ["gemini", "google_web_search", /flash/],
] as const)("a search by %s's helper model", (cli, tool, helper) => {
  const search = { tool, input: { query: "owls" } };

  test("is counted, and kept apart for its price", async () => {
    const { usage, served } = await played(cli, [search]);
    expect(figureOf(usage)).toEqual({ ...served, isLowerBound: false });
    expect(usage.helpers).toMatchObject([
      { model: expect.stringMatching(helper), inputTokens: 1200, outputTokens: 50 },
    ]);
  });

  test("makes a stopped run's figure a lower bound", async () => {
    const { usage, served } = await played(cli, [search, wait]);
    expect(served).toEqual({ inputTokens: 3600, outputTokens: 150 });
    expect(figureOf(usage)).toEqual({ inputTokens: 2400, outputTokens: 100, isLowerBound: true });
  });
});

test("Codex's subagents count once if they are forked, and apart if they use another model", async () => {
  const spawn = (input: object) => ({ tool: "spawn_agent", namespace: "collaboration", input });
  const other = spawn({
    task_name: "a",
    message: "Help.",
    fork_turns: "none",
    model: "gpt-6-luna",
    reasoning_effort: "low",
  });
  const fork = spawn({ task_name: "b", message: "Help.", fork_turns: "all" });
  // The fork has the prompt too, so it takes one of the lead's steps.
  const pause = { command: "sleep 1" };
  const { usage, served } = await played("codex", [echo, other, fork, pause, pause, wait, { command: "sleep 600" }]);
  expect(figureOf(usage)).toEqual({ ...served, isLowerBound: false });
  expect(usage.helpers).toMatchObject([{ model: "gpt-6-luna", inputTokens: 1200, outputTokens: 50 }]);
});

test("Grok has its server's whole cost when it is stopped after a refused request, and logs no part of its key", async () => {
  const { usage, events, mock } = await played("grok", [echo, "outage", wait]);
  // Two turns and a title, at a quarter of a cent each.
  expect([usage.costUsd, usage.isLowerBound]).toEqual([0.0075, undefined]);
  expect(JSON.stringify(events)).not.toContain(mock.turns[0]?.credential.slice(-10));
});

test.each(["claude", "grok"] as const)("%s finishes well after its subagent has failed", async (cli) => {
  expect(await played(cli, delegations[cli], ["usage-limit"])).toMatchObject({ exit: "finished", failure: null });
});

describe.each([
  ["claude", { CLAUDE_CODE_DISABLE_WEB_FETCH: "1" }, "WebFetch"],
  ["grok", { GROK_WEB_FETCH: "0" }, "web_fetch"],
] as const)("%s without its fetch tool", (cli, variables, tool) => {
  test("fails its check with the reason, and is ended before it can bet", async () => {
    const entered = await enter(cli);
    const contestant = { ...entered.contestant, env: [...entered.contestant.env, ...Object.keys(variables)] };
    const env = { ...entered.env, ...variables };
    expect((await checkOf(contestant, { env })).check).toMatchObject({
      cause: "sandbox",
      detail: `The CLI started without its web tools: it does not list ${tool}.`,
      remedy: expect.stringContaining("policy"),
    });
    const run = await start(contestant, { env, launch: { prompt } });
    expect([(await run.ending).failure?.cause, run.requests]).toEqual(["sandbox", []]);
  });
});
