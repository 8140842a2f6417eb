import { expect, test } from "vitest";
import { isSameModel } from "../../../src/sandbox/vendors/shared/streams/same-model.js";

test.each([
  ["grok-4.7", "grok-4.7-build"],
  ["gemini-3.1-pro-high", "Gemini 3.1 Pro (High)"],
  ["gemini-3.1-pro-high", "gemini-3.1-pro-preview"],
  ["gemini-3.1-pro-preview", "models/gemini-3.1-pro-preview-customtools"],
  ["claude-fable-5-1", "claude-fable-5-1-20260901"],
  ["claude-fable-5-1[1m]", "Claude Fable 5.1"],
  ["gpt-6-luna", "GPT-6-Luna-2026-09-01"],
  ["fable", "claude-fable-5-1"],
])("%s and %s are one model", (requested, reported) => {
  expect(isSameModel(requested, reported)).toBe(true);
});

test.each([
  ["grok-4.7", "grok-4.6"],
  ["grok-4.7", "grok-4.7-mini"],
  ["grok-4.7", "grok-47"],
  ["claude-fable-5-1", "claude-fable-5"],
  ["claude-fable-5-1", "claude-fable-5-10"],
  ["gemini-3.1-pro-high", "Gemini 3.1 Pro (Low)"],
  ["gemini-3.1-pro-high", "gemini-3.1-flash-high"],
  ["gpt-6-luna", "gpt-6-astra"],
  ["gpt-5.1-codex", "gpt-5.1-codex-max"],
  ["fable", "claude-opus-4-8"],
])("%s and %s are two", (requested, reported) => {
  expect(isSameModel(requested, reported)).toBe(false);
});
