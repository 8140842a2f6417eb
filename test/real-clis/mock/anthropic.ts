import { randomUUID } from "node:crypto";
import { limitResetsAtMs, type Protocol } from "./protocol.js";

const error = (status: number, type: string, headers: Record<string, string> = {}) => ({
  status,
  headers,
  json: { type: "error", error: { type, message: "The mock says no." } },
});

export const anthropic: Protocol = {
  turnOf({ path, body }) {
    if (path !== "/v1/messages") return null;
    const { model, output_config, messages } = JSON.parse(body);
    return {
      model,
      effort: output_config?.effort,
      hasWebSearch: body.includes("WebSearch"),
      hasToolResult: JSON.stringify(messages).includes('"type":"tool_result"'),
    };
  },
  reply(move, { model }) {
    const id = randomUUID();
    const usage = { input_tokens: 1000, cache_read_input_tokens: 200, output_tokens: 1 };
    const [content_block, delta, stop_reason] =
      "text" in move
        ? [{ type: "text", text: "" }, { type: "text_delta", text: move.text }, "end_turn"]
        : [
            { type: "tool_use", id: `toolu_${id}`, name: "tool" in move ? move.tool : "Bash", input: {} },
            { type: "input_json_delta", partial_json: JSON.stringify("tool" in move ? move.input : move) },
            "tool_use",
          ];
    return {
      isBilled: true,
      events: [
        { type: "message_start", message: { id, type: "message", role: "assistant", model, content: [], usage } },
        { type: "content_block_start", index: 0, content_block },
        { type: "content_block_delta", index: 0, delta },
        { type: "content_block_stop", index: 0 },
        { type: "message_delta", delta: { stop_reason }, usage: { output_tokens: 50 } },
        { type: "message_stop" },
      ],
    };
  },
  troubles: {
    "dead-login": error(401, "authentication_error"),
    "usage-limit": error(429, "rate_limit_error", {
      "anthropic-ratelimit-unified-status": "rejected",
      "anthropic-ratelimit-unified-reset": String(limitResetsAtMs / 1000),
      "anthropic-ratelimit-unified-representative-claim": "five_hour",
      "retry-after": "7200",
    }),
    outage: error(500, "api_error"),
  },
};
