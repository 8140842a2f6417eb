// Serves the mocks under the vendors' real names, in the closed lab.
import { once } from "node:events";
import type { IncomingMessage } from "node:http";
import { createServer } from "node:https";
import { type WebSocket, WebSocketServer } from "ws";
import type { openLab } from "../../support/lab.js";
import type { RealCli } from "../real-clis.js";
import type { MockVendor } from "./mock-vendor.js";

export const cliByHost: Record<string, RealCli> = {
  "api.anthropic.com": "claude",
  "api.openai.com": "codex",
  "chatgpt.com": "codex",
  "generativelanguage.googleapis.com": "gemini",
  "api.x.ai": "grok",
  "cli-chat-proxy.grok.com": "grok",
};

function credentialOf({ headers }: IncomingMessage) {
  return String(headers["x-api-key"] ?? headers["x-goog-api-key"] ?? headers.authorization ?? "").replace(
    "Bearer ",
    "",
  );
}

export async function serveRealNames({ vendors }: Awaited<ReturnType<typeof openLab>>) {
  const mocks: Partial<Record<RealCli, MockVendor>> = {};
  const arrivals: { request: string; credential: string; isWebSocket: boolean }[] = [];
  const arrived = (request: IncomingMessage) => {
    const { method, url = "", headers } = request;
    const isWebSocket = headers.upgrade === "websocket";
    arrivals.push({
      request: `${method} ${headers.host}${url.split("?")[0]}`,
      credential: credentialOf(request),
      isWebSocket,
    });
    return mocks[cliByHost[headers.host ?? ""] as RealCli];
  };
  const server = createServer(vendors.identity, (request, response) => {
    (arrived(request)?.serve(request, response) ?? Promise.reject()).catch(() => response.destroy());
  });
  const sockets = new WebSocketServer({ server, perMessageDeflate: true }).on("connection", (socket, request) => {
    const mock = arrived(request);
    if (mock) converse(socket, mock, credentialOf(request));
  });
  await once(server.listen(vendors.socket), "listening");
  return {
    mocks,
    arrivals,
    close() {
      for (const socket of sockets.clients) socket.terminate();
      server.close().closeAllConnections();
    },
  };
}

/** On a WebSocket, Codex sends only what is new, so the conversation is kept here. */
function converse(socket: WebSocket, mock: MockVendor, credential: string) {
  let input: unknown[] = [];
  socket.on("error", () => {});
  socket.on("message", (frame) => {
    const request = JSON.parse(String(frame));
    input = [...(request.previous_response_id ? input : []), ...request.input];
    const send = (event: object) => socket.send(JSON.stringify(event));
    if (request.generate === false) {
      for (const type of ["response.created", "response.completed"]) send({ type, response: { id: "warm-up" } });
      return;
    }
    const body = JSON.stringify({ ...request, input });
    mock.bodies.push(body);
    const reply = mock.replyTo({ path: "/v1/responses", body }, credential);
    if (reply) (reply.events ?? [{ type: "error", status: reply.status, ...(reply.json as object) }]).forEach(send);
  });
}
