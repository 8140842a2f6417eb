import { expect, test } from "vitest";
import { vendors } from "../../../src/sandbox/vendors/registry.js";
import { isSameModel } from "../../../src/sandbox/vendors/shared/streams/same-model.js";

test.each([
  ["grok", "grok-4.7", "grok-4.7-build"],
  ["agy", "gemini-3.1-pro-high", "Gemini 3.1 Pro (High)"],
  ["agy", "gemini-3.1-pro-high", "gemini-3.1-pro-preview"],
  ["gemini", "gemini-3.1-pro-preview", "models/gemini-3.1-pro-preview-customtools"],
  ["claude", "claude-fable-5-1", "claude-fable-5-1-20260901"],
  ["claude", "claude-fable-5-1[1m]", "Claude Fable 5.1"],
  ["codex", "gpt-6-luna", "GPT-6-Luna-2026-09-01"],
  ["claude", "fable", "claude-fable-5-1"],
] as const)("for %s, %s and %s are one model", (cli, requested, reported) => {
  expect(isSameModel(requested, reported, vendors[cli].modelSpelling)).toBe(true);
});

test.each([
  ["grok", "grok-4.7", "grok-4.6"],
  ["grok", "grok-4.7", "grok-4.7-mini"],
  ["grok", "grok-4.7", "grok-47"],
  ["claude", "claude-fable-5-1", "claude-fable-5"],
  ["claude", "claude-fable-5-1", "claude-fable-5-10"],
  ["agy", "gemini-3.1-pro-high", "Gemini 3.1 Pro (Low)"],
  ["agy", "gemini-3.1-pro-high", "gemini-3.1-flash-high"],
  ["codex", "gpt-6-luna", "gpt-6-astra"],
  ["codex", "gpt-5.1-codex", "gpt-5.1-codex-max"],
  ["claude", "fable", "claude-opus-4-8"],
] as const)("for %s, %s and %s are two", (cli, requested, reported) => {
  expect(isSameModel(requested, reported, vendors[cli].modelSpelling)).toBe(false);
});
