import { setTimeout as sleep } from "node:timers/promises";
import ky, { isHTTPError, isTimeoutError } from "ky";
import type { Dispatcher } from "undici";
import { z } from "zod";
import { InfrastructureError, messageOf } from "../../contract/failure.js";
import { secondMs } from "../../contract/units.js";
import type { Environment } from "../config/config.js";

export interface Call {
  /** With no slash in front. */
  path: string;
  query?: [string, string][];
  /** A body makes the call a POST. */
  json?: unknown;
  apiKey?: string;
  /** Never repeat a request that the server may have acted on. */
  atMostOnce?: boolean;
  timeoutMs?: number;
  signal: AbortSignal;
}

export interface Reply {
  status: number;
  /** Undefined if it is not JSON. */
  body: unknown;
  /** The server's own words for a refusal: short, on one line and free of the key. */
  reason: string;
  retryAtMs: number | null;
}

export interface HttpLimits {
  /** For one attempt, to the last byte of its reply. */
  timeoutMs: number;
  retries: number;
  firstRetryMs: number;
  /** A server that asks for a longer wait is not asked again in this call. */
  maxRetryAfterMs: number;
  /** After decompression. */
  maxReplyBytes: number;
  requestGapMs: number;
}

export const httpLimits: HttpLimits = {
  timeoutMs: 15 * secondMs,
  retries: 2,
  firstRetryMs: 500,
  maxRetryAfterMs: 10 * secondMs,
  maxReplyBytes: 16 * 1024 * 1024,
  // 200 requests in ten seconds. The tightest documented limit is 300.
  requestGapMs: 50,
};

const maxReasonChars = 200;
const refusalSchema = z.object({ detail: z.string() }).or(z.object({ error: z.string() }));

class OversizeReply extends Error {}

/** One server's JSON API. It rejects only with an InfrastructureError of cause `venue`. */
export class Http {
  private dispatcher: Promise<Dispatcher> | undefined;
  private nextTurnMs = 0;

  constructor(
    private readonly url: string,
    private readonly env: Environment,
    private readonly limits: HttpLimits,
  ) {}

  get host(): string {
    return new URL(this.url).host;
  }

  /** The body of a successful reply. */
  async read<T>(call: Call, schema: z.ZodType<T>): Promise<T> {
    const reply = await this.send(call);
    if (reply.status !== 200) throw this.refused(call, reply);
    const parsed = schema.safeParse(reply.body);
    if (!parsed.success) throw this.failure(call, "the reply is not in the form that this exchange uses");
    return parsed.data;
  }

  /** The last reply, whatever its status. */
  async send(call: Call): Promise<Reply> {
    const timeoutMs = call.timeoutMs ?? this.limits.timeoutMs;
    try {
      const response = await ky(call.path, {
        prefixUrl: this.url,
        searchParams: call.query,
        method: call.json === undefined ? "get" : "post",
        json: call.json,
        headers: { accept: "application/json", "user-agent": "pitboss", "x-api-key": call.apiKey },
        // A redirect would carry the key to another host.
        redirect: "manual",
        signal: call.signal,
        timeout: timeoutMs,
        retry: {
          limit: this.limits.retries,
          methods: ["get", "post"],
          retryOnTimeout: true,
          delay: (attempt) => this.limits.firstRetryMs * 2 ** (attempt - 1),
          maxRetryAfter: this.limits.maxRetryAfterMs,
          shouldRetry: ({ error }) => (this.rulesOutRetry(call, error) ? false : undefined),
        },
        hooks: { beforeRequest: [() => this.awaitTurn(call.signal)] },
        fetch: (request) => this.fetchWhole(request),
      }).catch((error: unknown) => (isHTTPError(error) ? error.response : Promise.reject(error)));
      return await replyOf(response, call.apiKey);
    } catch (error) {
      if (call.signal.aborted) throw this.failure(call, "given up before the reply came");
      if (isTimeoutError(error)) throw this.failure(call, `no reply within ${timeoutMs / secondMs} s`);
      throw this.failure(call, oneLine(rootCause(error), call.apiKey));
    }
  }

  refused(call: Call, { status, reason, retryAtMs }: Reply): InfrastructureError {
    return this.failure(call, `HTTP ${status}${reason && ` (${reason})`}`, retryAtMs);
  }

  failure(call: Pick<Call, "path">, what: string, retryAtMs: number | null = null): InfrastructureError {
    return new InfrastructureError("venue", `${this.host}/${call.path}: ${what}`, retryAtMs);
  }

  private rulesOutRetry(call: Call, error: Error): boolean {
    if (!isHTTPError(error)) return call.atMostOnce === true || error instanceof OversizeReply;
    if (call.atMostOnce && error.response.status !== 429) return true;
    return (retryAtMsOf(error.response) ?? 0) > Date.now() + this.limits.maxRetryAfterMs;
  }

  private async awaitTurn(signal: AbortSignal): Promise<void> {
    const nowMs = performance.now();
    const turnMs = Math.max(nowMs, this.nextTurnMs);
    this.nextTurnMs = turnMs + this.limits.requestGapMs;
    await sleep(turnMs - nowMs, undefined, { signal });
  }

  /** Reads the body here, because ky's time-out and retries end where `fetch` does. */
  private async fetchWhole(request: string | URL | Request): Promise<Response> {
    this.dispatcher ??= proxyAgent(this.env);
    const response = await fetch(request, { dispatcher: await this.dispatcher } as unknown as RequestInit);
    const chunks: Uint8Array[] = [];
    let bytes = 0;
    for await (const chunk of response.body ?? []) {
      bytes += chunk.length;
      if (bytes > this.limits.maxReplyBytes) {
        throw new OversizeReply(`the reply is over the limit of ${this.limits.maxReplyBytes} bytes`);
      }
      chunks.push(chunk);
    }
    return new Response(bytes > 0 ? Buffer.concat(chunks) : null, {
      status: response.status,
      headers: response.headers,
    });
  }
}

/** Loaded on first use, which spares every rehearsal its start-up cost. */
async function proxyAgent(env: Environment): Promise<Dispatcher> {
  const { EnvHttpProxyAgent } = (await import("undici")).default;
  return new EnvHttpProxyAgent({
    httpProxy: env.http_proxy ?? env.HTTP_PROXY ?? "",
    httpsProxy: env.https_proxy ?? env.HTTPS_PROXY ?? "",
    noProxy: env.no_proxy ?? env.NO_PROXY ?? "",
  });
}

async function replyOf(response: Response, apiKey: string | undefined): Promise<Reply> {
  const body: unknown = await response.json().catch(() => undefined);
  const [reason = ""] = Object.values(refusalSchema.safeParse(body).data ?? {});
  return { status: response.status, body, reason: oneLine(reason, apiKey), retryAtMs: retryAtMsOf(response) };
}

function retryAtMsOf(response: Response): number | null {
  const header = response.headers.get("retry-after") ?? "";
  return (/^\d{1,9}$/.test(header) ? Date.now() + Number(header) * secondMs : Date.parse(header)) || null;
}

/** `fetch` says only "fetch failed", and keeps the reason in its cause. */
function rootCause(error: unknown): string {
  if (error instanceof AggregateError) return rootCause(error.errors[0]);
  return error instanceof Error && error.cause ? rootCause(error.cause) : messageOf(error);
}

/** Makes a server's words fit for an incident or a log. */
export function oneLine(text: string, apiKey: string | undefined): string {
  const keyless = apiKey ? text.replaceAll(apiKey, "[key]") : text;
  return keyless.slice(0, maxReasonChars).replace(/[\s\p{Cc}]+/gu, " ");
}
