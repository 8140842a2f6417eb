import { expect, test } from "vitest";
import { modelAdvice } from "../../../../src/engine/host/doctor/best-models.js";
import { openRunner } from "../../../../src/sandbox/open-runner.js";
import { readAgyCatalogue } from "../../../../src/sandbox/vendors/agy/catalogue.js";
import { readGeminiCatalogue } from "../../../../src/sandbox/vendors/gemini/catalogue.js";
import { runnerOptions } from "../../../support/runner.js";
import { standIn } from "../stand-in.js";

test("Google's models are read by id or by name, the newest first at its highest level", () => {
  const lines = [
    "Fetching available models...",
    "gemini-3.1-pro-high\tGemini 3.1 Pro (High)",
    "  Gemini 3.8 Flash (Low)",
    "gemini-3.8-flash-lite-high",
    "claude-opus-9-thinking",
    "* Gemini 3.8 Flash (High) (current)",
  ];
  expect(readAgyCatalogue(lines).map(({ id }) => id)).toEqual([
    "gemini-3.8-flash-high",
    "gemini-3.8-flash-low",
    "gemini-3.8-flash-lite-high",
    "gemini-3.1-pro-high",
  ]);
});

test("`doctor` is told of a new flagship under a new name", async () => {
  const script = '[ "$1" = models ] && printf "gemini-3.1-pro-high\\ngemini-4-argon-low\\ngemini-4-argon-high\\n"';
  const { contestant, env } = standIn("agy", script, { env: ["GEMINI_API_KEY"] });
  const runner = openRunner(runnerOptions({ contestants: [contestant], env: { ...env, GEMINI_API_KEY: "dummy-key" } }));
  const advice = await modelAdvice(contestant, runner.agent(contestant), new AbortController().signal);
  expect(advice).toMatch(/stronger model than gemini-3\.1-pro-high: gemini-4-argon-high\./);
});

test("Gemini CLI's catalogue ranks such a flagship too, but no model for another job", () => {
  const models = ["gemini-3.1-pro", "gemini-5-pro-image", "gemini-4-argon"].map((id) => ({ id }));
  expect(readGeminiCatalogue([JSON.stringify(models)])[0]?.id).toBe("gemini-4-argon");
});
