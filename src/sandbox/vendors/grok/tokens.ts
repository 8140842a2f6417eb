import * as z from "zod";
import type { TokenCounts } from "../../../contract/agent.js";
import { parseObject } from "../../../text/json.js";
import { modelName, optional, optionalCount, optionalTokens, tokenCount } from "../shared/streams/fields.js";
import { type Spending, type Spent, sumOf } from "../shared/streams/spending.js";

const ticksPerUsd = 1e10;
/** Where the CLI runs these tools itself, they ask a model in a request that it neither logs nor counts. */
const unloggedTools = /^(?:web_search$|image_|\w+_to_video$)/;

const lastChunkSchema = z.object({
  response: z.object({
    model: modelName,
    usage: z.object({
      input_tokens: tokenCount,
      input_tokens_details: optional(z.object({ cached_tokens: optionalTokens })),
      output_tokens: tokenCount,
      cost_in_usd_ticks: optionalCount,
    }),
  }),
});

/**
 * Counts Grok's tokens from its log, which has every reply. Its stream leaves out titles, compaction and subagents that
 * outlast the turn, and gives no cost for a run that is stopped.
 */
export class GrokTokens {
  readonly #logged: (Spent & { ticks: number | null })[] = [];
  readonly #streamed = new Map<unknown, TokenCounts>();
  #totals: { tokens: TokenCounts; costUsd: number | null } | null = null;
  #openRequests = 0;
  #hasUnloggedRequest = false;

  /** Takes an entry of the log, without its time, level and spans. */
  logged(entry: string): void {
    if (entry.startsWith("Sending responses API stream request url=")) this.#openRequests += 1;
    if (entry.startsWith("responses API error")) this.#openRequests -= 1;
    const chunk = /^event="sse_chunk" \S+ data=(.*"usage": ?\{.*)/s.exec(entry)?.[1];
    const response = chunk && lastChunkSchema.safeParse(parseObject(chunk)).data?.response;
    if (!response || response.usage.input_tokens === 0) return;
    const { model, usage } = response;
    this.#openRequests -= 1;
    this.#logged.push({
      model,
      inputTokens: usage.input_tokens,
      outputTokens: usage.output_tokens,
      cachedInputTokens: usage.input_tokens_details?.cached_tokens ?? 0,
      ticks: usage.cost_in_usd_ticks,
    });
  }

  ranTool(name: string): void {
    this.#hasUnloggedRequest ||= unloggedTools.test(name);
  }

  /** A reply that comes in several lines has the same id in each. */
  streamed(tokens: TokenCounts, id: string | null = null): void {
    this.#streamed.set(id ?? Symbol(), tokens);
  }

  totalled(tokens: TokenCounts, costUsd: number | null): void {
    this.#totals = { tokens, costUsd };
  }

  spending(): Spending {
    const streamed = this.#totals ? [this.#totals.tokens] : [...this.#streamed.values()];
    // The log lacks replies if the operator sets RUST_LOG, or if the model speaks another protocol.
    if (this.#logged.length === 0 || sumOf(this.#logged).inputTokens < sumOf(streamed).inputTokens) {
      const spent = streamed.map((tokens) => ({ model: null, ...tokens }));
      return { spent, costUsd: this.#totals?.costUsd ?? null, isWhole: false };
    }
    // A cost of zero means that the server gave none.
    const hasCost = this.#logged.every(({ ticks }) => ticks);
    const costUsd = hasCost ? this.#logged.reduce((sum, { ticks }) => sum + (ticks ?? 0), 0) / ticksPerUsd : null;
    return { spent: this.#logged, costUsd, isWhole: this.#openRequests <= 0 && !this.#hasUnloggedRequest };
  }
}
