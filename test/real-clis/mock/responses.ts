// OpenAI's Responses API, which Codex and Grok both speak.
import { randomUUID } from "node:crypto";
import { limitResetsAtMs, type Move, type Protocol, type Reply, type Request } from "./protocol.js";

function turnOf({ path, body }: Request) {
  if (path !== "/v1/responses" || body === "") return null;
  const { model, reasoning, input } = JSON.parse(body);
  return {
    model,
    effort: reasoning?.effort,
    hasWebSearch: /web__run|"web_search"/.test(body),
    hasToolResult: /"type":"\w+_call_output"/.test(JSON.stringify(input)),
  };
}

function call(name: string, input: object) {
  const id = randomUUID();
  return { type: "function_call", id, call_id: id, status: "completed", name, arguments: JSON.stringify(input) };
}

function message(text: string) {
  const content = [{ type: "output_text", text, annotations: [] }];
  return { type: "message", id: randomUUID(), status: "completed", role: "assistant", content };
}

function itemOf(move: Move, shellCall: (command: string) => ReturnType<typeof call>) {
  if ("text" in move) return message(move.text);
  // Codex's `exec` takes JavaScript that calls its other tools.
  if ("tool" in move && "code" in move.input)
    return { ...call(move.tool, {}), type: "custom_tool_call", arguments: "", input: move.input.code };
  return "tool" in move ? { ...call(move.tool, move.input), namespace: move.namespace } : shellCall(move.command);
}

function stream(model: string, item: ReturnType<typeof call | typeof message>, serverCalls: object[] = []): Reply {
  const usage = {
    input_tokens: 1200,
    input_tokens_details: { cached_tokens: 200 },
    output_tokens: 50,
    output_tokens_details: { reasoning_tokens: 20 },
    total_tokens: 1250,
    cost_in_usd_ticks: 25_000_000,
  };
  const response = { id: randomUUID(), object: "response", created_at: 1, model };
  const output_index = serverCalls.length;
  const place = { item_id: item.id, output_index, content_index: 0, logprobs: [] };
  const texts = "content" in item ? item.content : [];
  const events = [
    { type: "response.created", response: { ...response, status: "in_progress", output: [] } },
    ...serverCalls.flatMap((item, output_index) => [
      { type: "response.output_item.added", output_index, item },
      ...("action" in item && "id" in item
        ? [{ type: "response.web_search_call.in_progress", output_index, item_id: item.id }]
        : []),
      { type: "response.output_item.done", output_index, item },
    ]),
    { type: "response.output_item.added", output_index, item: "content" in item ? { ...item, content: [] } : item },
    ...texts.map(({ text }) => ({ type: "response.output_text.delta", ...place, delta: text })),
    { type: "response.output_item.done", output_index, item },
    {
      type: "response.completed",
      response: { ...response, status: "completed", output: [...serverCalls, item], usage },
    },
  ];
  return { isBilled: true, events: events.map((event, sequence_number) => ({ ...event, sequence_number })) };
}

export const openai: Protocol = {
  turnOf,
  reply: (move, { model }) =>
    stream(
      model,
      itemOf(move, (cmd) => call("exec_command", { cmd })),
    ),
  troubles: {
    "dead-login": { status: 401, json: { error: { message: "The mock says no." } } },
    "usage-limit": {
      status: 429,
      json: { error: { type: "usage_limit_reached", plan_type: "plus", resets_at: limitResetsAtMs / 1000 } },
    },
    outage: { status: 500, json: { error: { message: "The mock says no." } } },
  },
  // Codex tries a WebSocket first.
  sideReply: ({ path }) => (path === "/v1/responses" ? { status: 426 } : undefined),
};

const grokModel = {
  id: "grok-4.7",
  model: "grok-4.7",
  context_window: 500_000,
  api_backend: "responses",
  supports_backend_search: true,
  supports_reasoning_effort: true,
  reasoning_efforts: ["xhigh", "high", "medium", "low"].map((value) => ({ value, label: value })),
};

export const xai: Protocol = {
  // Grok also asks for a title and a summary, without its tools.
  turnOf: (request) => (request.body.includes('"name":"run_terminal_command"') ? turnOf(request) : null),
  reply: (move, { model }) =>
    stream(
      model,
      itemOf(move, () => call("run_terminal_command", { ...move, description: "Run" })),
      "serverCalls" in move ? move.serverCalls : [],
    ),
  troubles: {
    "dead-login": { status: 401, json: { code: "unauthenticated", error: "The mock says no." } },
    "usage-limit": { status: 402, json: { code: 402, error: "The mock says no." } },
    outage: { status: 500, json: { code: 500, error: "The mock says no." } },
  },
  sideReply({ path }) {
    if (path === "/v1/models") return { json: { data: [grokModel] } };
    return path === "/v1/responses" ? stream("grok-4.6", message("A title")) : undefined;
  },
};
