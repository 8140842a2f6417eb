import type { IncomingHttpHeaders } from "node:http";
import { Readable } from "node:stream";
import { createSecureContext } from "node:tls";
import type { Dispatcher } from "undici";
import { memoized } from "../../contract/memoized.js";
import { secondMs } from "../../contract/units.js";
import { proxyAgent } from "../network/proxy.js";
import type { GatewayPlan } from "./plan.js";

export interface VendorReply {
  status: number;
  headers: IncomingHttpHeaders;
  /** With the status 101, the upgraded connection. */
  body: Readable;
}

/** The vendor never got the request. The message holds no address, since the sandbox will see it. */
export class NoConnection extends Error {
  constructor({ syscall, code, message }: NodeJS.ErrnoException) {
    super(syscall || code?.includes("TIMEOUT") || !message ? code : message);
  }
}

/** TCP's probes start after this much silence, and find a vendor that has gone without closing. */
const idleMs = 30 * secondMs;

/** Reading the authorities takes tens of milliseconds, so runs share the result. */
const contextTrusting = memoized((roots: string) => createSecureContext({ ca: roots }));

/** A run's connections to its vendor. They follow no redirect, and have no time limit, since a model may think in silence. */
export function upstreamFor({ variables, roots }: GatewayPlan): Dispatcher {
  const connect = { secureContext: contextTrusting(roots.ofGateway.join("\n")), keepAliveInitialDelay: idleMs };
  const anyProxy = variables.all_proxy ?? variables.ALL_PROXY;
  return proxyAgent(
    { HTTP_PROXY: anyProxy, HTTPS_PROXY: anyProxy, ...variables },
    { connect, requestTls: connect, proxyTls: connect, keepAliveTimeout: idleMs, headersTimeout: 0, bodyTimeout: 0 },
  );
}

/** undici's own `upgrade` would drop a reply that declines, which the CLI must see. */
export function send(
  upstream: Dispatcher,
  call: Dispatcher.DispatchOptions,
  signal: AbortSignal,
): Promise<VendorReply> {
  return new Promise((resolve, reject) => {
    let body: Readable | undefined;
    let isConnected = false;
    upstream.dispatch(call, {
      onRequestStart(controller): void {
        isConnected = true;
        if (signal.aborted) controller.abort(signal.reason);
        signal.addEventListener("abort", () => controller.abort(signal.reason));
      },
      onRequestUpgrade: (_, status, headers, socket) => resolve({ status, headers, body: socket }),
      onResponseStart(controller, status, headers): void {
        if (status < 200) return;
        // The reader may come later than an error, and then learns of it from the stream's state.
        body = new Readable({ read: () => controller.resume() }).on("error", () => {});
        resolve({ status, headers, body });
      },
      onResponseData: (controller, chunk) => void (body?.push(chunk) || controller.pause()),
      onResponseEnd: () => void body?.push(null),
      onResponseError: (_, error) =>
        void (body?.destroy(error) ?? reject(isConnected ? error : new NoConnection(error))),
    });
  });
}
