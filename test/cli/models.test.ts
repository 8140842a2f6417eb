import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { printing, standIn } from "../sandbox/vendors/stand-in.js";
import { replayHome } from "./replay-home.js";

const levels = ["max", "ultra"].map((effort) => ({ effort }));
const catalogue = {
  models: ["gpt-7", "gpt-6-luna"].map((slug, priority) => ({
    slug,
    priority,
    visibility: "list",
    supported_reasoning_levels: levels,
  })),
};

/** A home whose Codex is a script. `configure` replaces the keys that choose its model. */
function codexHome() {
  const { program } = standIn(
    "codex",
    `[ "$1" = debug ] && exec echo '${JSON.stringify(catalogue)}'\nbench market >&2\n${printing("codex", "success")}`,
  );
  const commands = replayHome({ toml: `[contestants.codex]\ncli = "codex"\nexecutable = "${program}"\n` });
  const { configFile } = commands.home;
  const fixedPart = readFileSync(configFile, "utf8");
  return { ...commands, configure: (keys: string) => writeFileSync(configFile, fixedPart + keys) };
}

test("a home that has played keeps the model and reasoning that its file leaves out, until the operator names others", async () => {
  const { run, json, configure } = codexHome();
  const entry = async () => (await json("status")).roster[1];
  await run("pause");
  expect(await entry()).toMatchObject({ model: "gpt-6.3-astra", reasoning: "ultra" });

  // This leaves the store as a release with other defaults would.
  const earlier = { model: "gpt-6-luna", modelName: "GPT-6-Luna", reasoning: "max" };
  configure('model = "gpt-6-luna"\nreasoning = "max"');
  await run("resume");
  await json("round", "1");
  const { changelog } = await json("rules");
  configure("");
  expect(await entry()).toMatchObject(earlier);
  expect((await json("sweep")).runs.slice(1)).toMatchObject([{ requestedModel: "gpt-6-luna", reasoning: "max" }]);
  expect([(await json("rules")).changelog, await json("duels")]).toEqual([changelog, []]);
  expect((await run("doctor")).stdout).toContain("Advice: codex offers a stronger model than gpt-6-luna: gpt-7.");

  configure('model = "gpt-7"');
  await run("pause");
  expect(await entry()).toMatchObject({ model: "gpt-7", modelName: "gpt-7", reasoning: "max" });
  expect([(await json("rules")).changelog, await json("duels")]).toEqual([changelog, []]);
  await json("round", "2");
  expect(await json("duels")).toMatchObject([{ oldModel: "gpt-6-luna", newModel: "gpt-7" }]);
});

test.each([
  ['model = "gpt-7"\nreasoning = "ultra"', null],
  ['model = "gpt-7"\nreasoning = "max"', /stronger reasoning than max for gpt-7: ultra\./],
  ['model = "gpt-7"\nreasoning = "odd"', /does not list odd as a reasoning level/],
  [
    'model = "gpt-5"',
    /does not list gpt-5\. .* set model = "gpt-7" and reasoning = "ultra" under \[contestants\.codex\]/,
  ],
])("doctor passes with %j, and advises %s", async (keys, advice) => {
  const { json, configure } = codexHome();
  configure(keys);
  const { ok, checks } = await json("doctor");
  expect(ok).toBe(true);
  expect(checks.find(({ name }) => name === "codex").advice).toEqual(advice && expect.stringMatching(advice));
});

test("doctor names the shipped successor of a withdrawn model, where there is no catalogue", async () => {
  const { program } = standIn("agy", "echo 'error: invalid model selection' >&2; exit 1");
  const { json } = replayHome({
    toml: `contestants.agy = { cli = "agy", executable = "${program}", model = "gemini-3.1-pro-high" }`,
  });
  expect((await json("doctor")).checks.find(({ name }) => name === "agy")).toMatchObject({
    cause: "model",
    advice: expect.stringContaining('set model = "gemini-3.8-flash-high"'),
  });
});
