// One request's way through a gateway.

import type { IncomingMessage, ServerResponse } from "node:http";
import type { Duplex } from "node:stream";
import { finished, pipeline } from "node:stream/promises";
import type { TLSSocket } from "node:tls";
import type { Dispatcher } from "undici";
import { type Breach, bounds, breaches, type OnBreach } from "../bounds.js";
import type { GatewayPlan, HiddenKey } from "./plan.js";
import { errorBody, isListed, replyHeaders, requestHeaders } from "./rewrite.js";
import { NoConnection, send, type VendorReply } from "./upstream.js";

export interface GatewayObserver {
  onBreach: OnBreach;
  /** A request went on with no key. It is named as in `POST api.x.ai/v1/files`, in words that the agent chose. */
  onUnlisted(request: string): void;
  /** Says why, which some CLIs leave out when they report the 502. */
  onNoConnection(message: string): void;
}

export interface RelayContext extends GatewayObserver {
  plan: GatewayPlan;
  upstream: Dispatcher;
}

/** `isUpgrade` is set if the request has taken over its connection, as a WebSocket's does. */
export async function relay(
  { plan, upstream, onBreach, onUnlisted, onNoConnection }: RelayContext,
  request: IncomingMessage,
  response: ServerResponse,
  isUpgrade: boolean,
): Promise<void> {
  const { method = "", url = "", headers } = request;
  // The name of the TLS handshake only picks a row of the plan. Nothing that the sandbox sends is ever connected to.
  const routes = plan.routes.filter(({ host }) => host === (request.socket as TLSSocket).servername);
  const [route] = routes;
  if (!route || !url.startsWith("/")) return answer(response, 421, "The gateway serves only its vendor's own names.");
  const refuseSize = (): void => refuse(response, 413, "gatewaySize", onBreach);
  if (Number(headers["content-length"]) > bounds.gatewayRequestBytes) return refuseSize();

  const [path] = url.split("?", 1);
  const getsKey = routes.some(({ keyed }) => isListed(keyed, `${method} ${path}`));
  const isKnown = getsKey || routes.some(({ keyless }) => isListed(keyless, `${method} ${path}`));
  if (!isKnown) onUnlisted(`${method} ${route.host}${path}`);

  const hungUp = new AbortController();
  response.once("close", () => hungUp.abort());
  const hasBody = !isUpgrade && ("content-length" in headers || "transfer-encoding" in headers);
  const call = {
    origin: route.origin,
    path: url,
    method,
    headers: requestHeaders(headers, plan.keys, getsKey),
    body: hasBody ? bodyOf(request, refuseSize) : null,
    upgrade: (isUpgrade && headers.upgrade) || null,
  };
  try {
    // undici takes any iterable as a body, which its types leave out.
    const reply = await send(upstream, call as Dispatcher.DispatchOptions, hungUp.signal);
    await (reply.status === 101 ? tunnel(reply, request.socket, plan.keys) : passOn(reply, response, plan.keys));
  } catch (error) {
    if (error instanceof NoConnection) {
      const message = `The gateway could not connect to ${route.host}: ${error.message}`;
      onNoConnection(message);
      return answer(response, 502, message);
    }
    // The CLI must see a request that broke off as just that, since the vendor may charge for it.
    if (!response.writableEnded) response.destroy();
  }
}

export function refuse(response: ServerResponse, status: number, breach: Breach, onBreach: OnBreach): void {
  onBreach(breach);
  answer(response, status, breaches[breach].note);
}

/** The gateway's own reply, in the shape that every CLI reads as an error. */
function answer(response: ServerResponse, status: number, message: string): void {
  if (response.headersSent) return;
  response.writeHead(status, { "content-type": "application/json", connection: "close" });
  response.end(JSON.stringify({ error: { code: status, message } }));
}

/** A vendor may answer before it has read the body, so the end of this reading must leave the connection open. */
async function* bodyOf(request: IncomingMessage, onTooLarge: () => void): AsyncGenerator<Buffer> {
  let bytes = 0;
  try {
    for await (const chunk of request.iterator({ destroyOnReturn: false })) {
      bytes += chunk.length;
      if (bytes > bounds.gatewayRequestBytes) {
        onTooLarge();
        throw new Error("The request is too large.");
      }
      yield chunk;
    }
  } finally {
    request.resume();
  }
}

async function passOn(reply: VendorReply, response: ServerResponse, keys: HiddenKey[]): Promise<void> {
  const headers = replyHeaders(reply.headers, keys);
  if (reply.status < 300) {
    response.writeHead(reply.status, headers).flushHeaders();
    return pipeline(reply.body, response);
  }
  const body = await errorBody(reply, keys);
  const { "content-encoding": _, ...plainHeaders } = headers;
  response.writeHead(reply.status, { ...plainHeaders, "content-length": body.length }).end(body);
}

async function tunnel({ headers, body }: VendorReply, socket: Duplex, keys: HiddenKey[]): Promise<void> {
  const fields = Object.entries({ ...replyHeaders(headers, keys), connection: "Upgrade", upgrade: headers.upgrade });
  const lines = fields.flatMap(([name, values]) => [values].flat().map((value) => `${name}: ${value}\r\n`));
  socket.write(`HTTP/1.1 101 Switching Protocols\r\n${lines.join("")}\r\n`, "latin1");
  const vendor = body as Duplex;
  socket.pipe(vendor).pipe(socket);
  await Promise.race([finished(socket), finished(vendor)]).catch(() => {});
  vendor.destroy();
  // Frames that the vendor sent before it closed must still arrive.
  socket.end();
}
