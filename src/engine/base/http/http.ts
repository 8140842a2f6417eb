import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import ky, { isHTTPError } from "ky";
import type { EnvHttpProxyAgent } from "undici";
import type { z } from "zod";
import { type Cause, InfrastructureError, messageOf } from "../../../contract/failure.js";
import { minuteMs, secondMs } from "../../../contract/units.js";
import { proxyAgent } from "../../../sandbox/network/proxy.js";
import { withTimeLimit } from "../../../sandbox/time-limit.js";
import type { Environment } from "../environment.js";
import type { ServerTime } from "./http-reply.js";
import {
  bodyOf,
  limitPassed,
  OversizeReply,
  quotable,
  type Reply,
  replyOf,
  retryAtMsOf,
  serverTimeOf,
} from "./http-reply.js";

export interface Call {
  /** The path under the base address, with no leading slash. */
  path: string;
  query?: [string, string][];
  /** A body of either kind makes the call a POST. */
  json?: unknown;
  body?: Buffer;
  method?: "head";
  /** Laid over those of a JSON API. */
  headers?: Record<string, string>;
  apiKey?: string;
  /** Never repeat a request that the server may have acted on. */
  atMostOnce?: boolean;
  timeoutMs?: number;
  /** Takes each attempt's body as it arrives, so that none is held in memory. The call's response then has no body. */
  receive?(response: Response): Promise<void>;
  signal: AbortSignal;
}

export interface HttpLimits {
  /** The time limit for one attempt, to the last byte of its reply. */
  timeoutMs: number;
  /** The time limit for a whole scan. A slow server could otherwise hold up play for hours without one time-out. */
  scanTimeoutMs: number;
  retries: number;
  firstRetryMs: number;
  /** A server that asks for a longer wait is not asked again in this call. */
  maxRetryAfterMs: number;
  /** The limit on a reply's size, after decompression. */
  maxReplyBytes: number;
  requestGapMs: number;
}

export const httpLimits: HttpLimits = {
  timeoutMs: 15 * secondMs,
  scanTimeoutMs: 10 * minuteMs,
  retries: 2,
  firstRetryMs: 500,
  maxRetryAfterMs: 10 * secondMs,
  maxReplyBytes: 16 * 1024 * 1024,
  // This allows 200 requests in ten seconds. The exchanges' tightest documented limit is 300.
  requestGapMs: 50,
};

const [firstSlowedGapMs, widestGapMs] = [25, 400];

/** One server. It rejects only with an InfrastructureError of the given cause. */
export class Http {
  /** Made at the first request, which then reports a wrong proxy setting. */
  private dispatcher: EnvHttpProxyAgent | undefined;
  private nextRequestMs = 0;
  private heldUntilMs = 0;
  private slowedGapMs = 0;
  private lastDated: { time: ServerTime; atMonotonicMs: number } | null = null;

  constructor(
    private readonly url: string,
    private readonly env: Environment,
    private readonly limits: HttpLimits,
    private readonly cause: Cause = "venue",
  ) {}

  /** The base address, as messages name it. */
  get address(): string {
    const { host, pathname } = new URL(this.url);
    return `${host}${pathname.replace(/\/$/, "")}`;
  }

  /** The server's time now: the `Date` of its latest reply, plus the time that has passed since. */
  time(): ServerTime | null {
    if (!this.lastDated) return null;
    const { time, atMonotonicMs } = this.lastDated;
    const sinceMs = performance.now() - atMonotonicMs;
    return { earliestMs: time.earliestMs + sinceMs, latestMs: time.latestMs + sinceMs };
  }

  /** The body of a successful reply. */
  async read<T>(call: Call, schema: z.ZodType<T>): Promise<T> {
    const reply = await this.send(call);
    if (reply.status !== 200) throw this.refused(call, reply);
    const parsed = schema.safeParse(reply.body);
    if (parsed.success) return parsed.data;
    throw this.failure(call, `the reply ${limitPassed(parsed.error) ?? "is not in the form that this exchange uses"}`);
  }

  /** Sends the call, with retries, and returns the last reply whatever its status. */
  async send(call: Call): Promise<Reply> {
    return replyOf(await this.request(call), call.apiKey);
  }

  /** The same, for a reply that is not JSON. Its body has already arrived whole. */
  async request(call: Call): Promise<Response> {
    // On Node 20 a signal remembers every signal derived from it, and the caller's may live for months.
    const own = new AbortController();
    const abort = (): void => own.abort();
    if (call.signal.aborted) abort();
    setMaxListeners(0, call.signal);
    call.signal.addEventListener("abort", abort);
    try {
      return await this.retrying({ ...call, signal: own.signal });
    } catch (error) {
      throw this.failure(
        call,
        own.signal.aborted ? "given up before the reply came" : quotable(rootCause(error), call.apiKey),
      );
    } finally {
      call.signal.removeEventListener("abort", abort);
    }
  }

  /**
   * Holds back every request for that long, and spaces them more widely from then on. Returns the time that this adds,
   * since the requests that were under way together are refused together.
   */
  slowDown(waitMs: number): number {
    const nowMs = performance.now();
    const addedMs = Math.max(0, nowMs + waitMs - Math.max(nowMs, this.heldUntilMs));
    if (nowMs >= this.heldUntilMs) this.slowedGapMs = Math.min(2 * this.slowedGapMs || firstSlowedGapMs, widestGapMs);
    this.heldUntilMs = Math.max(this.heldUntilMs, nowMs + waitMs);
    return addedMs;
  }

  /** Runs a scan with a signal that also aborts after `scanTimeoutMs`. */
  withScanLimit<T>(signal: AbortSignal, scan: (limited: AbortSignal) => Promise<T>): Promise<T> {
    const { scanTimeoutMs } = this.limits;
    return withTimeLimit(scanTimeoutMs, signal, (limited) =>
      scan(limited).catch((error: unknown) => {
        if (signal.aborted || !limited.aborted) throw error;
        throw new InfrastructureError(
          "venue",
          `${this.address}: the scan did not finish in ${scanTimeoutMs / secondMs} s`,
        );
      }),
    );
  }

  /** The error for a listing that has rows and no readable one, which would otherwise pass for a quiet day. */
  unreadableListing(path: string): InfrastructureError {
    return this.failure({ path }, "none of the listed markets can be read");
  }

  refused(call: Call, { status, reason, retryAtMs }: Reply): InfrastructureError {
    return this.failure(call, `HTTP ${status}${reason && ` (${reason})`}`, retryAtMs);
  }

  failure(call: Pick<Call, "path">, what: string, retryAtMs: number | null = null): InfrastructureError {
    return new InfrastructureError(this.cause, `${this.address}/${call.path}: ${what}`, retryAtMs);
  }

  private retrying(call: Call): Promise<Response> {
    return ky(call.path, {
      prefixUrl: this.url,
      searchParams: call.query,
      method: call.method ?? (call.json === undefined && !call.body ? "get" : "post"),
      json: call.json,
      body: call.body && new Uint8Array(call.body),
      headers: { accept: "application/json", "user-agent": "pitboss", "x-api-key": call.apiKey, ...call.headers },
      // A redirect would carry the key to another host.
      redirect: "manual",
      signal: call.signal,
      timeout: false,
      retry: {
        limit: this.limits.retries,
        methods: ["get", "head", "post"],
        delay: (attempt) => this.limits.firstRetryMs * 2 ** (attempt - 1),
        maxRetryAfter: this.limits.maxRetryAfterMs,
        shouldRetry: ({ error }) => (this.rulesOutRetry(call, error) ? false : undefined),
      },
      hooks: { beforeRequest: [() => this.awaitRateLimit(call.signal)] },
      fetch: (request) => this.attempt(request, call),
    }).catch((error: unknown) => (isHTTPError(error) ? error.response : Promise.reject(error)));
  }

  private rulesOutRetry(call: Call, error: Error): boolean {
    if (!isHTTPError(error)) return call.atMostOnce === true || error instanceof OversizeReply;
    if (call.atMostOnce && error.response.status !== 429) return true;
    return (retryAtMsOf(error.response) ?? 0) > Date.now() + this.limits.maxRetryAfterMs;
  }

  private async awaitRateLimit(signal: AbortSignal): Promise<void> {
    const nowMs = performance.now();
    const sendAtMs = Math.max(nowMs, this.nextRequestMs, this.heldUntilMs);
    this.nextRequestMs = sendAtMs + Math.max(this.limits.requestGapMs, this.slowedGapMs);
    await sleep(sendAtMs - nowMs, undefined, { signal });
  }

  /**
   * ky's own time-out ends at the headers, and the request that it clones for a retry stops hearing its signal once
   * garbage is collected. So each attempt has its own signal, and reads the whole body under it.
   */
  private async attempt(request: string | URL | Request, call: Call): Promise<Response> {
    this.dispatcher ??= proxyAgent(this.env);
    const { dispatcher } = this;
    const timeoutMs = call.timeoutMs ?? this.limits.timeoutMs;
    const deadline = new AbortController();
    const timer = setTimeout(() => deadline.abort(new Error(`no reply within ${timeoutMs / secondMs} s`)), timeoutMs);
    try {
      const signal = AbortSignal.any([call.signal, deadline.signal]);
      // Node's types describe an older undici.
      const response = await fetch(request, { signal, dispatcher } as unknown as RequestInit);
      const { status, headers } = response;
      const time = serverTimeOf(response);
      if (time) this.lastDated = { time, atMonotonicMs: performance.now() };
      await call.receive?.(response);
      const body = call.receive ? null : await bodyOf(response, this.limits.maxReplyBytes);
      return new Response(body, { status, headers });
    } finally {
      clearTimeout(timer);
    }
  }
}

/** `fetch` says only "fetch failed", and keeps the reason in its cause. */
function rootCause(error: unknown): string {
  if (error instanceof AggregateError) return rootCause(error.errors[0]);
  return error instanceof Error && error.cause ? rootCause(error.cause) : messageOf(error);
}
