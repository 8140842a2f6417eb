import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import {
  type Move,
  type Protocol,
  type Reply,
  type Request,
  replyTokens,
  type Trouble,
  type Turn,
} from "./protocol.js";

/** Decides a turn. `body` is the whole request, so the prompt can be looked for in it. */
export type Script = (turn: Turn & { body: string }) => Move | Trouble | "silence" | "broken-off";

/** Runs one command, then says that it is done. */
export const running =
  (command: string): Script =>
  ({ hasToolResult }) =>
    hasToolResult ? { text: "Done." } : { command };

/** A vendor's model server on loopback, whose model follows a script. */
export class MockVendor {
  url = "";
  script: Script = running("bench market");
  /** Answers for further paths, such as a token endpoint. */
  readonly routes = new Map<string, (request: Request) => Reply>();
  readonly turns: (Turn & { credential: string })[] = [];
  /** Of every request, whether or not it was a turn. */
  readonly bodies: string[] = [];
  /** The tokens of every reply, whether or not it was a turn. */
  readonly served = { inputTokens: 0, outputTokens: 0 };
  private readonly server = createServer((request, response) => {
    this.serve(request, response).catch((error) => response.destroy(error));
  });

  constructor(private readonly protocol: Protocol) {}

  async start() {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
    return this;
  }

  stop() {
    this.server.close();
    this.server.closeAllConnections();
  }

  async serve(incoming: IncomingMessage, response: ServerResponse) {
    const request = { path: new URL(incoming.url ?? "/", this.url).pathname, body: await text(incoming) };
    this.bodies.push(request.body);
    const { authorization, "x-api-key": key, "x-goog-api-key": googleKey } = incoming.headers;
    const credential = String(key ?? googleKey ?? authorization).replace("Bearer ", "");
    const isCompressed = incoming.headers["content-encoding"] === "zstd";
    const reply = this.replyTo(request, credential, isCompressed);
    if (reply === null) return;
    const { status = 200, headers, json = {}, events } = reply;
    response.writeHead(status, { "content-type": events ? "text/event-stream" : "application/json", ...headers });
    const lines = events?.map(
      (event) => `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`,
    );
    if (reply.breaksOff) response.write(lines?.join("") || "\n", () => setTimeout(() => response.destroy(), 100));
    else response.end(lines?.join("") ?? JSON.stringify(json));
  }

  /** Null if the request is accepted and never answered. */
  replyTo(request: Request, credential: string, isCompressed = false): Reply | null {
    const reply = this.chooseReply(request, credential, isCompressed);
    if (reply?.isBilled) {
      this.served.inputTokens += replyTokens.inputTokens;
      this.served.outputTokens += replyTokens.outputTokens;
    }
    return reply;
  }

  private chooseReply(request: Request, credential: string, isCompressed: boolean): Reply | null {
    const turn = isCompressed ? this.unreadTurn() : this.protocol.turnOf(request);
    if (!turn) return this.routes.get(request.path)?.(request) ?? this.protocol.sideReply?.(request) ?? { status: 404 };
    this.turns.push({ ...turn, credential });
    const move = this.script({ ...turn, body: request.body });
    if (move === "silence") return null;
    if (move === "broken-off") {
      const whole = this.protocol.reply({ text: "Half a" }, turn);
      return { ...whole, events: whole.events?.slice(0, -3) ?? [], breaksOff: true };
    }
    return typeof move === "string" ? this.protocol.troubles[move] : this.protocol.reply(move, turn);
  }

  /** With a subscription Codex sends Zstandard, which Node 20 cannot read. A call and its result then take turns. */
  private unreadTurn(): Turn {
    return { model: "", effort: undefined, hasWebSearch: false, hasToolResult: this.turns.length % 2 === 1 };
  }
}
