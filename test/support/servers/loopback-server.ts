import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

export interface Received {
  method: string;
  path: string;
  query: URLSearchParams;
  headers: IncomingHttpHeaders;
  body: unknown;
  atMs: number;
}

export interface Answer {
  status?: number;
  headers?: Record<string, string>;
  json?: unknown;
  raw?: string | Buffer;
}

/** `drop-request` hangs up before acting and `drop-reply` after. `hang` never answers, and `stall` stops mid-body. */
export type Mishap = Answer | "drop-request" | "drop-reply" | "hang" | "stall";

/** A function chooses for each request, and returns nothing to let it through. */
export type Fault = Mishap | ((request: Received) => Mishap | undefined);

/** An HTTP server on 127.0.0.1 that records its requests and can be told to misbehave. */
export class LoopbackServer {
  url = "";
  readonly requests: Received[] = [];
  private faults: { pathPrefix: string; fault: Fault; times: number }[] = [];
  private readonly server = createServer((request, response) => {
    this.serve(request, response).catch((error) => response.destroy(error));
  });

  constructor(private readonly route: (request: Received) => Answer) {}

  async start(port = 0) {
    await once(this.server.listen(port, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
    return this;
  }

  async stop() {
    const closed = new Promise((resolve) => this.server.close(resolve));
    this.server.closeAllConnections();
    await closed;
  }

  /** Faults are used up in the order in which they were set. */
  fail(pathPrefix: string, fault: Fault, times = Number.POSITIVE_INFINITY) {
    this.faults.push({ pathPrefix, fault, times });
  }

  heal() {
    this.faults = [];
  }

  requestsTo(path: string) {
    return this.requests.filter((request) => request.path === path);
  }

  private async serve(incoming: IncomingMessage, response: ServerResponse) {
    const { pathname: path, searchParams: query } = new URL(incoming.url ?? "/", this.url);
    const sent = await text(incoming);
    const { method = "GET", headers } = incoming;
    const request = { method, path, query, headers, body: sent ? JSON.parse(sent) : undefined, atMs: Date.now() };
    this.requests.push(request);

    const due = this.faults.find(({ pathPrefix, times }) => times > 0 && path.startsWith(pathPrefix));
    if (due) due.times -= 1;
    const fault = typeof due?.fault === "function" ? due.fault(request) : due?.fault;
    if (fault === "hang") return;
    if (fault === "stall") return void response.writeHead(200).write("[");
    if (fault === "drop-request") return void response.destroy();
    const answer = typeof fault === "object" ? fault : this.route(request);
    if (fault === "drop-reply") return void response.destroy();
    response.writeHead(answer.status ?? 200, { "content-type": "application/json", ...answer.headers });
    response.end(answer.raw ?? JSON.stringify(answer.json));
  }
}
