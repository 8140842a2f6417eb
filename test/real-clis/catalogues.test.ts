import { readFileSync } from "node:fs";
import { parse } from "smol-toml";
import { describe, expect, test } from "vitest";
import type { Contestant } from "../../src/contract/contestant.js";
import { hourMs } from "../../src/contract/units.js";
import { modelAdvice } from "../../src/engine/host/doctor/best-models.js";
import { openRunner } from "../../src/sandbox/open-runner.js";
import { pitboss } from "../support/pitboss.js";
import { runnerOptions } from "../support/runner.js";
import { scratchDir } from "../support/scratch.js";
import { binDir, cacheDir, clis, enter, realClis } from "./real-clis.js";
import { subscribe, subscriptionClis } from "./subscriptions.js";

const never = new AbortController().signal;

function adviceOn(contestant: Contestant, env: Record<string, string>) {
  return modelAdvice(
    contestant,
    openRunner(runnerOptions({ contestants: [contestant], env })).agent(contestant),
    never,
  );
}

test.each(clis)("%s lists nothing stronger than the shipped model, and runs no model to say so", async (cli) => {
  const { mock, contestant, env } = await enter(cli);
  expect(await adviceOn(contestant, env)).toBeNull();
  expect(mock.turns).toEqual([]);
});

test.each(subscriptionClis)("%s lists its models to a subscription too", async (cli) => {
  const { mock, contestant, env } = await subscribe(cli, 6 * hourMs);
  expect(await adviceOn(contestant, env)).toBeNull();
  expect(mock.turns).toEqual([]);
});

describe("the advice", () => {
  test.each([
    ["codex", { model: "gpt-6-luna" }, /stronger model than gpt-6-luna: gpt-6\.3-astra\..* reasoning = "ultra"/],
    ["codex", { reasoning: "max" }, /stronger reasoning than max for gpt-6\.3-astra: ultra\./],
    ["claude", { model: "opus" }, /stronger model than opus: claude-fable-5-2\./],
    ["claude", { model: "claude-fable-5-1" }, /does not list claude-fable-5-1\. Its strongest is claude-fable-5-2\./],
    ["gemini", { model: "gemini-2.5-pro" }, /stronger model than gemini-2\.5-pro: gemini-3\.1-pro-preview\./],
    ["grok", { reasoning: "high" }, /stronger reasoning than high for grok-4\.7: xhigh\./],
  ] as const)("for %s with %j names what is stronger", async (cli, fields, advice) => {
    const { contestant, env } = await enter(cli);
    expect(await adviceOn({ ...contestant, ...fields }, env)).toMatch(advice);
  });

  test("follows Grok's server to a new model", async () => {
    const { mock, contestant, env } = await enter("grok");
    const data = ["grok-4.20", "grok-4.7", "grok-5-fast", "grok-4.8"].map((id) => ({ id, model: id }));
    mock.routes.set("/v1/models", () => ({ json: { data } }));
    expect(await adviceOn(contestant, env)).toMatch(/stronger model than grok-4\.7: grok-4\.8\./);
  });

  test("does not take Grok's old built-in list for its catalogue when the server is down", async () => {
    const { mock, contestant, env } = await enter("grok");
    mock.stop();
    expect(await adviceOn(contestant, env)).toMatch(/^Its models could not be listed/);
  });
});

test("init writes what the CLIs list, before any sign-in, and says where each model came from", async () => {
  const env = { PATH: `${binDir}:${process.env.PATH}`, XDG_CACHE_HOME: cacheDir };
  const { stdout } = await pitboss(["init", "--home", scratchDir(), "--json"], { env });
  const { configFile, contestants } = JSON.parse(String(stdout));
  expect(contestants.map(({ key, modelSource }) => `${key} ${modelSource}`)).toEqual([
    "claude catalogue",
    "codex catalogue",
    "agy shipped",
    "grok shipped",
  ]);
  for (const cli of ["claude", "codex", "grok"] as const) {
    const { model, reasoning } = realClis[cli];
    expect(parse(readFileSync(configFile, "utf8")).contestants[cli]).toEqual({ cli, model, reasoning });
  }
});
