import { describe, expect, test } from "vitest";
import { reading, recording } from "./recordings.js";

const answer = '{"forecasts":[]}';

describe.each([
  {
    cli: "claude",
    tools: ["WebSearch", "WebFetch"],
    list: (tools?: string[]) => ({ type: "system", subtype: "init", tools }),
    reply: { type: "assistant", message: { content: [{ type: "text", text: answer }] } },
  },
  {
    cli: "grok",
    tools: ["web_search", "web_fetch"],
    list: (tools?: string[]) => ({ type: "available_commands", tools }),
    reply: { type: "text", data: answer },
  },
  {
    cli: "agy",
    tools: ["search_web", "read_url_content"],
    list: (tools?: string[]) => ({ event: "init", init: { tools } }),
    reply: { event: "step_update", step_update: { step_type: "agent_response", text_delta: answer } },
  },
] as const)("a run of $cli", ({ cli, tools, list, reply }) => {
  test.each(tools)("is lost, with its answer, if it starts without %s", (missing) => {
    const run = reading(cli).stdout(list(tools.filter((tool) => tool !== missing)), reply);
    const failure = { cause: "sandbox", detail: expect.stringContaining(`does not list ${missing}.`) };
    expect(run.end(null)).toMatchObject({ failure, answer: "" });
  });

  test("stands if it lists nothing, or drops its tools only after the model has acted", () => {
    for (const lines of [
      [list(), reply],
      [list([...tools]), reply, list([])],
    ]) {
      expect(
        reading(cli)
          .stdout(...lines)
          .end(null),
      ).toMatchObject({ failure: null, answer });
    }
  });
});

test("a dead login is named before the tools that it took away", () => {
  const run = reading("claude").stdout({ type: "system", subtype: "init", tools: ["Bash"] });
  expect(run.stdout(...recording("claude", "http-401").stdout).end(1).failure?.cause).toBe("login");
});
