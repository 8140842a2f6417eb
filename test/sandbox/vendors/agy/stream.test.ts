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

  describe("with error steps", () => {
    const errors = (count: number, first = 2) =>
      Array.from({ length: count }, (_, i) =>
        step({ step_index: first + i, state: "DONE", step_type: "error_message" }),
      );
    const started = () => reading("agy").stdout(init("gemini-3.1-pro-high"));
    const underWay = () => started().stdout(step({ ...command, state: "DONE" }));
    const timeLimit = { event: "result", result: { status: "ERROR", finished_reason: "print_timeout" } };

    test("shows each as a retry, and is in an outage if it is still failing at the deadline", () => {
      const run = started()
        .stdout(...errors(8))
        .at(300)
        .end(null);
      expect(run.failure?.cause).toBe("vendor-outage");
      expect(run.events.map(({ kind }) => kind)).toEqual(Array(8).fill("retry"));
    });

    test.each([
      [269, "vendor-outage"],
      [271, undefined],
    ])("from second %i to its own limit at 300 has the cause %s", (second, cause) => {
      expect(
        underWay()
          .at(second)
          .stdout(...errors(8))
          .at(300)
          .stdout(timeLimit)
          .end(1).failure?.cause,
      ).toBe(cause);
    });

    test("is not excused if it recovered, or thought in silence after a blip", () => {
      const silentReply = step({ step_index: 10, step_type: "agent_response", usage: { output_tokens: 9 } });
      expect(
        started()
          .stdout(...errors(8), silentReply)
          .at(300)
          .stdout(timeLimit)
          .end(1).failure,
      ).toBeNull();
      expect(
        started()
          .stdout(...errors(2))
          .at(300)
          .stdout(timeLimit)
          .end(1).failure,
      ).toBeNull();
    });

    describe("and a result that repeats the error", () => {
      const said = step({ step_index: 9, step_type: "agent_response", text_delta: "ready" });
      const ran = step({ ...command, step_index: 8, state: "DONE" });
      const ended = (steps: object[], fields: object = {}) => {
        const result = { status: "ERROR", response: "ready", error: "UNAVAILABLE (code 503)", ...fields };
        return started()
          .stdout(...steps, { event: "result", result })
          .end(0);
      };

      test.each(["UNAVAILABLE (code 503)", "The stream was interrupted."])(
        "has finished if it answered after %s",
        (error) => {
          expect(ended([...errors(1), ran, said], { error })).toMatchObject({
            exit: "finished",
            failure: null,
            answer: "ready",
          });
        },
      );

      test.each([
        ["came after the answer", [ran, said, ...errors(1, 10)], {}],
        ["came after a tool", [...errors(1), said, ran], {}],
        ["ended the turn early", [...errors(1), ran, said], { finished_reason: "error" }],
      ])("has failed if that %s", (_, steps, fields) => {
        expect(ended(steps, fields).failure?.cause).toBe("vendor-outage");
      });
    });

    test("counts a step once, however often it is reported", () => {
      expect(
        shown(
          started()
            .stdout(...errors(1), ...errors(1))
            .end(null),
        ),
      ).toEqual(["retry: a request failed (1)"]);
    });

    test.each([
      { status: "SUCCESS", response: "" },
      { status: "ERROR" },
      { status: "ERROR", finished_reason: "print_timeout" },
    ])("is excused if it gives up with %j", (result) => {
      const run = started()
        .stdout(...errors(8))
        .at(100)
        .stdout({ event: "result", result });
      expect(run.end(0).failure?.cause).toBe("vendor-outage");
    });
  });

  test("has its steps' tokens when it is killed, and the result's when it is not", () => {
    const used = (step_index: number, step_type: string, input_tokens: number, output_tokens: number) =>
      step({ step_index, step_type, usage: { input_tokens, output_tokens } });
    const steps = [used(1, "agent_response", 100, 1), used(1, "agent_response", 100, 20), used(2, "checkpoint", 30, 3)];
    expect(
      reading("agy")
        .stdout(...steps)
        .end(null).usage,
    ).toEqual({ inputTokens: 130, outputTokens: 23, costUsd: null, isLowerBound: true });
    expect(
      reading("agy")
        .stdout(...steps, { event: "result", result: success })
        .end(0).usage.inputTokens,
    ).toBe(900);
  });

  test("is not excused by its own time limit", () => {
    const result = { status: "ERROR", error: "timeout waiting for response", finished_reason: "print_timeout" };
    expect(reading("agy").stdout({ event: "result", result }).end(3).failure).toBeNull();
  });
});
