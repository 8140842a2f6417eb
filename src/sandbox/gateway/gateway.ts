import { type IncomingMessage, ServerResponse } from "node:http";
import { createServer, type Server as HttpsServer } from "node:https";
import type { Server, Socket } from "node:net";
import type { Dispatcher } from "undici";
import { messageOf } from "../../contract/failure.js";
import type { Breach } from "../bounds.js";
import { bounds } from "../bounds.js";
import { pollFileExhaustions } from "../open-files.js";
import { rateLimit } from "../rate-limit.js";
import type { Identity } from "./certificates.js";
import { Pacer } from "./pacer.js";
import type { GatewayPlan } from "./plan.js";
import { type GatewayObserver, refuse, relay } from "./relay.js";
import { upstreamFor } from "./upstream.js";

/** Holds one run's API key, and adds it to the requests that its CLI makes of the vendor. */
export class Gateway {
  /** Nothing connects before the start gate opens, and the run's supervisor has set this by then. */
  observer: GatewayObserver = { onBreach: () => {}, onUnlisted: () => {}, onNoConnection: () => {} };
  readonly #server: HttpsServer;
  readonly #upstream: Dispatcher;
  readonly #sockets = new Set<Socket>();
  readonly #closedBytes = { sentBytes: 0, receivedBytes: 0 };
  readonly #pacer = new Pacer();
  readonly #isWithinConnectionRate = rateLimit(bounds.gatewayCallsPerSecond);
  readonly #isWithinRequestRate = rateLimit(bounds.gatewayCallsPerSecond);
  #listener: Server | null = null;
  #isClosed = false;
  #connections = 0;
  #openRequests = 0;
  #onFailure = (_detail: string): void => {};

  private constructor(
    private readonly plan: GatewayPlan,
    private readonly identity: Identity,
  ) {
    this.#upstream = upstreamFor(plan);
    this.#server = createServer({ cert: identity.cert, key: identity.key, keepAliveTimeout: 0, requestTimeout: 0 })
      .on("request", (request, response) => this.#serve(request, response, false))
      .on("upgrade", (request, socket, head) => {
        socket.on("error", () => {}).unshift(head);
        const response = new ServerResponse(request).once("finish", () => socket.end());
        response.shouldKeepAlive = false;
        try {
          response.assignSocket(request.socket);
        } catch {
          // An earlier request on this connection is still being answered, which no CLI does.
          return void socket.destroy();
        }
        this.#serve(request, response, true);
      });
  }

  /** It serves nobody until `listenOn`. */
  static async open(plan: GatewayPlan): Promise<Gateway> {
    // The library for certificates is large, and an engine with no API key never needs it.
    const { identityFor } = await import("./certificates.js");
    return new Gateway(plan, await identityFor(plan.routes.map(({ host }) => host)));
  }

  get hosts(): string[] {
    return this.plan.routes.map(({ host }) => host);
  }

  /** What the CLI must trust, in PEM. */
  get roots(): string {
    return `${[this.identity.root, ...this.plan.roots.ofCli].join("\n")}\n`;
  }

  /** The run's traffic with its vendor, as the sandbox sees it. */
  get bytes(): { sentBytes: number; receivedBytes: number } {
    const total = { ...this.#closedBytes };
    for (const socket of this.#sockets) count(socket, total);
    return total;
  }

  get breaches(): Breach[] {
    const { sentBytes, receivedBytes } = this.bytes;
    return sentBytes + receivedBytes > bounds.gatewayBytes ? ["gatewayTotal"] : [];
  }

  /** `listener` is a socket in the run's own network, so no other run can reach this gateway. */
  listenOn(listener: Server): void {
    if (this.#isClosed) return void listener.close();
    this.#listener = listener.on("connection", (socket) => this.#accept(socket));
    listener.on("error", (error) => this.#onFailure(`The gateway failed: ${messageOf(error)}`));
  }

  /** Calls back if the gateway itself fails. Nothing that a sandbox or a vendor sends counts as that. */
  onFailure(listener: (detail: string) => void): void {
    this.#onFailure = listener;
  }

  close(): void {
    this.#isClosed = true;
    this.#listener?.close();
    for (const socket of this.#sockets) socket.destroy();
    void this.#upstream.destroy();
  }

  #accept(socket: Socket): void {
    // If this connection took the last descriptor, the one to the vendor is lost.
    pollFileExhaustions();
    if (++this.#connections > bounds.gatewayConnections) this.observer.onBreach("gatewayTotal");
    if (!this.#isWithinConnectionRate() || this.#sockets.size >= bounds.gatewayCallsAtOnce) {
      this.observer.onBreach("gatewayRate");
      socket.destroy();
      return;
    }
    this.#sockets.add(socket);
    socket.once("close", () => {
      this.#sockets.delete(socket);
      count(socket, this.#closedBytes);
    });
    this.#server.emit("connection", this.#pacer.paced(socket.setNoDelay()));
  }

  #serve(request: IncomingMessage, response: ServerResponse, isUpgrade: boolean): void {
    if (!this.#isWithinRequestRate() || this.#openRequests >= bounds.gatewayCallsAtOnce) {
      refuse(response, 429, "gatewayRate", this.observer.onBreach);
      return;
    }
    this.#openRequests++;
    relay({ ...this.observer, plan: this.plan, upstream: this.#upstream }, request, response, isUpgrade)
      .catch((error: unknown) => this.#onFailure(`The gateway failed: ${messageOf(error)}`))
      .finally(() => this.#openRequests--);
  }
}

function count({ bytesRead, bytesWritten }: Socket, total: Gateway["bytes"]): void {
  total.sentBytes += bytesRead;
  total.receivedBytes += bytesWritten;
}
