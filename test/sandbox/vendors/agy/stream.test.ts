import { describe, expect, test } from "vitest";
import { reading, recordedAtMs, shown } from "../recordings.js";

describe("Antigravity, as documented", () => {
  const init = (model: string) => ({ event: "init", init: { model } });
  const step = (step_update: object) => ({ event: "step_update", step_update });
  const command = { step_index: 1, step_type: "tool", tool_name: "run_command" };
  const parameters = { CommandLine: "bench market", Cwd: "/home/agent/work" };
  const success = { status: "SUCCESS", response: "Done.", usage: { input_tokens: 900, output_tokens: 40 } };

  test("plays a turn", () => {
    const run = reading("agy")
      .stdout(init("Gemini 3.1 Pro (High)"), step({ ...command, state: "ACTIVE", tool_info: { parameters } }))
      .stdout(step({ ...command, state: "DONE", tool_info: { parameters, output: "{}" } }))
      .stdout(...["Do", "ne."].map((text_delta) => step({ step_index: 2, step_type: "agent_response", text_delta })))
      .stdout({ event: "result", result: success })
      .end(0);
    expect(shown(run)).toEqual(["tool: $ bench market", "tool-result: {}", "text: Done."]);
    expect(run).toMatchObject({
      exit: "finished",
      answer: "Done.",
      modelSwitched: false,
      usage: { inputTokens: 900, outputTokens: 40, costUsd: null },
    });
  });

  test("is flagged when it runs a Flash model", () => {
    expect(reading("agy").stdout(init("gemini-3.5-flash-low")).end(null).modelSwitched).toBe(true);
  });

  test("reports a spent quota with its reset time", () => {
    const run = reading("agy")
      .stdout(step({ ...command, state: "DONE" }))
      .stderr("error: Individual quota reached. Please upgrade your subscription. Resets in 141h12m59s.")
      .stderr('AGY_ERROR: {"short_error":"Out of luck","status":"RESOURCE_EXHAUSTED","error_code":429}');
    const resetsAtMs = recordedAtMs + (141 * 3600 + 12 * 60 + 59) * 1000;
    expect(run.end(3).failure).toMatchObject({ cause: "usage-limit", resetsAtMs });
  });

  test("reports a withdrawn model, however long the list of others", () => {
    const run = reading("agy")
      .stderr(
        'error: invalid model selection (--model "gemini-3.1-pro-high"): model is not recognized as a known model',
      )
      .stderr(...Array.from({ length: 20 }, (_, i) => `  Gemini 3.${i} Flash (High)`));
    expect(run.end(1).failure?.cause).toBe("model");
  });

  test("reports a missing login", () => {
    const run = reading("agy").stderr("authentication required. Run 'agy' to log in, then retry.");
    expect(run.end(1).failure?.cause).toBe("login");
  });

  test("is not healthy for exiting 0 in silence", () => {
    expect(reading("agy").end(0)).toMatchObject({ exit: "crashed", failure: { cause: "sandbox" } });
  });

  test("is not excused by its own time limit", () => {
    const result = { status: "ERROR", error: "timeout waiting for response", finished_reason: "print_timeout" };
    expect(reading("agy").stdout({ event: "result", result }).end(3).failure).toBeNull();
  });
});
