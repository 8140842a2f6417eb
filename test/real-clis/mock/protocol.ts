export interface Request {
  path: string;
  body: string;
}

export interface Reply {
  status?: number;
  headers?: Record<string, string>;
  json?: unknown;
  /** Server-sent events, each named by its `type` if it has one. */
  events?: Record<string, unknown>[];
  /** A model made it, so it took `replyTokens`. */
  isBilled?: boolean;
  /** The connection is cut after the events. */
  breaksOff?: boolean;
}

/** What a request for the playing model's next turn carried. */
export interface Turn {
  model: string;
  effort: string | undefined;
  hasWebSearch: boolean;
  hasToolResult: boolean;
}

/** What the model does with its turn. */
export type Move =
  | { command: string; run_in_background?: boolean }
  | { tool: string; namespace?: string; input: object }
  /** `serverCalls` are the items of tools that the vendor ran before the text, in the Responses API. */
  | { text: string; serverCalls?: Record<string, unknown>[] };

export type Trouble = "dead-login" | "usage-limit" | "outage";

/** As much of one vendor's API as its CLI needs. */
export interface Protocol {
  /** Null for any other request. */
  turnOf(request: Request): Turn | null;
  reply(move: Move, turn: Turn): Reply;
  troubles: Record<Trouble, Reply>;
  sideReply?(request: Request): Reply | undefined;
}

export const replyTokens = { inputTokens: 1200, outputTokens: 50 };

const task = "Help with the work.";

/** How each CLI's model hands work to a subagent, and waits for it. */
export const delegations = {
  claude: [{ tool: "Agent", input: { description: "Help", prompt: task, run_in_background: false } }],
  codex: [
    {
      tool: "spawn_agent",
      namespace: "collaboration",
      input: { task_name: "help", message: task, fork_turns: "none" },
    },
    { tool: "wait_agent", namespace: "collaboration", input: {} },
  ],
  gemini: [{ tool: "invoke_agent", input: { agent_name: "generalist", prompt: task } }],
  grok: [{ tool: "spawn_subagent", input: { description: "Help", prompt: task, background: false } }],
} satisfies Record<string, Move[]>;

export const limitResetsAtMs = (Math.floor(Date.now() / 60_000) + 120) * 60_000;
