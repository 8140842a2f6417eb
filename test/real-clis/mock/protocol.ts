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
  | { text: string };

export type Trouble = "dead-login" | "usage-limit" | "outage";

/** As much of one vendor's API as its CLI needs. Every reply takes 1,200 tokens and gives 50. */
export interface Protocol {
  /** Null for any other request. */
  turnOf(request: Request): Turn | null;
  reply(move: Move, turn: Turn): Reply;
  troubles: Record<Trouble, Reply>;
  sideReply?(request: Request): Reply | undefined;
}

export const limitResetsAtMs = (Math.floor(Date.now() / 60_000) + 120) * 60_000;
