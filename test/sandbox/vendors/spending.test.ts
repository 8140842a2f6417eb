import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { priced } from "../../../src/contract/pricing.js";
import { contestantFields } from "../../../src/engine/config/contestant-table.js";
import { contestantOf } from "../../../src/engine/config/roster.js";
import { play } from "../../support/runner.js";
import { scratchDir } from "../../support/scratch.js";
import { models, reading, replay } from "./recordings.js";
import { put, standIn } from "./stand-in.js";

/** A price as `pitboss.toml` gives it. */
const priceOf = (price: object, helper_prices?: object) =>
  contestantOf("a", contestantFields.parse({ cli: "codex", price, helper_prices }), 0).price;
const dollars = (amount: number) => expect.closeTo(amount, 9);

describe("Codex", () => {
  const rates = { input: 5, cached_input: 0.5, output: 40 };
  const record = (input_tokens: number, output_tokens: number, model = models.codex) =>
    JSON.stringify({
      type: "token_usage_record",
      payload: { model, thread_token_usage: { input_tokens, output_tokens } },
    });

  function usageWith(files: Record<string, string>, lead: object = {}) {
    const dir = scratchDir();
    for (const [id, text] of Object.entries(files)) put(join(dir, `2026/12/25/rollout-1-${id}.jsonl`), text);
    const spawn = { type: "collab_tool_call", tool: "spawn_agent", receiver_thread_ids: ["child"] };
    return reading("codex")
      .stdout({ type: "thread.started", thread_id: "lead" }, { type: "item.completed", item: spawn })
      .stdout({ type: "turn.completed", usage: { input_tokens: 4000, output_tokens: 400, ...lead } })
      .end(0, dir).usage;
  }

  test("pays for its subagents and theirs, and its lead's file cannot lower the stream's count", () => {
    const child = `${record(100_000, 5000)}\n${record(300_000, 15_000)}\n`;
    const usage = usageWith({ lead: record(1, 1), child, grandchild: record(100_000, 5000) });
    expect(priced(usage, priceOf(rates))).toEqual({
      inputTokens: 404_000,
      outputTokens: 20_400,
      costUsd: dollars(2.836),
    });
  });

  test.each([
    ["has been deleted", {}],
    ["has been emptied", { child: "" }],
    ["is too long to read", { child: `${"\n".repeat(30_000)}${record(9, 9)}` }],
    ["has an absurd count", { child: record(2 ** 52, 9) }],
  ])("has a lower bound if a subagent's file %s", (_, files) => {
    expect(usageWith(files)).toEqual({ inputTokens: 4000, outputTokens: 400, costUsd: null, isLowerBound: true });
  });

  test("prices a subagent of another model at that model's rates, or leaves it out and says so", () => {
    const usage = usageWith({ child: record(1_000_000, 100_000, "gpt-small") });
    const exact = priced(usage, priceOf(rates, { "gpt-small": { input: 1, output: 2 } }));
    expect([exact.costUsd, exact.isLowerBound]).toEqual([dollars(1.236), undefined]);
    expect(priced(usage, priceOf(rates))).toMatchObject({
      inputTokens: 1_004_000,
      costUsd: dollars(0.036),
      isLowerBound: true,
    });
  });

  test("keeps no secret that the agent gives as a model's name", async () => {
    const script = `echo '${record(9, 9, "KEY")}' | sed "s/KEY/$MY_TOKEN/" > ~/.codex/sessions/rollout-1-a.jsonl`;
    const { contestant, env } = standIn("codex", script, { env: ["MY_TOKEN"] });
    const { usage } = await play(contestant, { env: { ...env, MY_TOKEN: "dummy-8Kq2Zr7Wm4Xv" } });
    expect(usage.helpers).toMatchObject([{ model: "[redacted]" }]);
  });

  test("prices writes to the cache at their rate, or as input and says so", () => {
    const usage = usageWith({ child: record(0, 0) }, { cached_input_tokens: 1000, cache_write_input_tokens: 2000 });
    const exact = priced(usage, priceOf({ ...rates, cache_write: 6.25 }));
    expect([exact.costUsd, exact.isLowerBound]).toEqual([dollars(0.034), undefined]);
    expect(priced(usage, priceOf(rates))).toMatchObject({ costUsd: dollars(0.0315), isLowerBound: true });
  });
});

describe("Claude, when it is stopped", () => {
  const streamed = (event: object) => ({ type: "stream_event", event });
  const reply = (id: string) => {
    const message = { id, model: models.claude, content: [], usage: { input_tokens: 1000, output_tokens: 2 } };
    const delta = { type: "message_delta", usage: { input_tokens: null, output_tokens: 9000 } };
    return [streamed({ type: "message_start", message }), { type: "assistant", message }, streamed(delta)];
  };

  test("has each reply's final count", () => {
    const run = reading("claude").stdout(...["a", "b", "c"].flatMap(reply));
    const usage = priced(run.end(null).usage, priceOf({ input: 10, output: 50 }));
    expect(usage).toEqual({ inputTokens: 3000, outputTokens: 27_000, costUsd: dollars(1.38) });
  });

  test("adds the replies since a result to its totals", () => {
    const modelUsage = { [models.claude]: { inputTokens: 5000, outputTokens: 9500 } };
    const result = { type: "result", is_error: false, modelUsage, total_cost_usd: 1 };
    const run = reading("claude").stdout(...reply("a"), result, ...reply("b"));
    expect(run.end(null).usage).toEqual({ inputTokens: 6000, outputTokens: 18_500, costUsd: null });
  });

  test.each([
    ["in mid-reply", reply("b").slice(0, 2)],
    ["after compaction", [{ type: "system", subtype: "status", status: "compacting" }]],
    [
      "with no file for a subagent",
      [{ type: "system", subtype: "task_started", task_type: "local_agent", task_id: "a1" }],
    ],
  ])("has a lower bound %s", (_, lines) => {
    const run = reading("claude").stdout(...reply("a"), ...lines);
    expect(run.end(null, scratchDir()).usage.isLowerBound).toBe(true);
  });
});

describe("Antigravity", () => {
  const usage = { input_tokens: 200_000, cache_read_tokens: 1_500_000, output_tokens: 10_000, total_tokens: 210_000 };
  const price = priceOf({ input: 2, cached_input: 0.2, output: 12 });
  const figure = { inputTokens: 1_700_000, cachedInputTokens: 1_500_000, outputTokens: 10_000, costUsd: dollars(0.82) };
  const ended = (usage: object) =>
    reading("agy")
      .stdout({ event: "result", result: { status: "SUCCESS", usage } })
      .end(0);

  test("counts reads of the cache beside its input, also when it is stopped", () => {
    const stopped = reading("agy").stdout({
      event: "step_update",
      step_update: { step_type: "agent_response", usage },
    });
    expect(priced(ended(usage).usage, price)).toEqual(figure);
    expect(priced(stopped.end(null).usage, price)).toEqual({ ...figure, isLowerBound: true });
  });

  test.each([
    [210_000, 10_000],
    [214_000, 14_000],
  ])("counts thinking once, with a total of %i", (total_tokens, outputTokens) => {
    expect(ended({ ...usage, thinking_tokens: 4000, total_tokens }).usage.outputTokens).toBe(outputTokens);
  });
});

test("Gemini has a lower bound once it has cut off a reply that looped", () => {
  const dir = scratchDir();
  put(join(dir, "work/chats/a.jsonl"), {
    id: "1",
    type: "user",
    content: [{ text: "System: Potential loop detected." }],
  });
  const result = { type: "result", status: "success", stats: { total_tokens: 12, input_tokens: 10 } };
  expect(reading("gemini").stdout(result).end(0, dir).usage).toMatchObject({ outputTokens: 2, isLowerBound: true });
});

test("a run on another model than its own is a lower bound, unless its CLI gave the cost", () => {
  expect(replay("gemini", "other-model-served").usage.isLowerBound).toBe(true);
  expect(replay("claude", "flagged-switches-model").usage.isLowerBound).toBeUndefined();
});
