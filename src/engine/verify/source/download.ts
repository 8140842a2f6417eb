import { randomUUID } from "node:crypto";
import { closeSync, mkdirSync, openSync, statSync, writeFileSync } from "node:fs";
import { cp } from "node:fs/promises";
import { dirname, join } from "node:path";
import pMap from "p-map";
import { messageOf, Refusal } from "../../../contract/failure.js";
import { minuteMs, secondMs } from "../../../contract/units.js";
import { backOffMs } from "../../base/back-off.js";
import type { Environment } from "../../base/environment.js";
import type { Call } from "../../base/http/http.js";
import { Http, httpLimits } from "../../base/http/http.js";
import { chunksOf, OversizeReply, retryAtMsOf } from "../../base/http/http-reply.js";

const requestsAtOnce = 8;
const requestLimitMs = 5 * minuteMs;

/** How often one file may be refused with a 429, and how long all the waits may take together. */
const mostRefusals = 8;
const mostWaitMs = 15 * minuteMs;

/** `waitMs` is given when the server has asked for a wait. */
export type Progress = (done: number, total: number, waitMs?: number) => void;

export interface FetchOptions {
  env: Environment;
  onProgress: Progress;
  bypassesCaches?: boolean;
  /** Gives the place of an earlier copy of a file that need not be fetched again, or null. */
  earlierCopyOf?: (path: string) => string | null;
  signal?: AbortSignal;
}

/** Limits on a kind of file. `usedBytes` counts all files of that kind. */
export interface Allowance {
  fileBytes: number;
  totalBytes: number;
  usedBytes: number;
}

/** Copies files from under one address into a folder. A file that the server lacks is left out. */
export class Download {
  readonly #http: Http;
  readonly #startedAtMs = performance.now();
  /** How long a cache had held each reply. */
  readonly #agesMs = new Map<string, number>();
  #query: Call["query"];
  #waitedMs = 0;
  #done = 0;
  #total = 0;

  constructor(
    private readonly address: string,
    private readonly dir: string,
    private readonly options: FetchOptions,
  ) {
    // The waits that a server asks for are kept here, where they hold back every request.
    this.#http = new Http(address, options.env, {
      ...httpLimits,
      timeoutMs: requestLimitMs,
      requestGapMs: 0,
      maxRetryAfterMs: 0,
    });
  }

  /** Many caches ignore `Cache-Control` in a request, but not a new query. One is used if the host serves `path` with it. */
  async bypassCaches(path: string): Promise<void> {
    this.#query = [["fresh", randomUUID()]];
    const reply = await this.#request(path, { method: "head", signal: new AbortController().signal });
    if (!isFile(reply)) this.#query = undefined;
  }

  /** The replies that are older than the newest by more than the download's own time explains. */
  stalePaths(): string[] {
    const newestMs = [...this.#agesMs.values()].reduce((least, ageMs) => Math.min(least, ageMs), Infinity);
    const explainedMs = newestMs + performance.now() - this.#startedAtMs + secondMs;
    return [...this.#agesMs].flatMap(([path, ageMs]) => (ageMs > explainedMs ? path : [])).sort();
  }

  /** Each path must be Pitboss's own making. With `head`, an empty file stands for each one that the server has. */
  async files(paths: string[], allowance: Allowance, method?: "head"): Promise<void> {
    const distinct = new Set(paths);
    this.#total += distinct.size;
    const stop = new AbortController();
    const copy = async (path: string): Promise<void> => {
      await this.#copy(path, allowance, method, stop.signal);
      this.#done += 1;
      this.options.onProgress(this.#done, this.#total);
    };
    await pMap(distinct, copy, { concurrency: requestsAtOnce }).finally(() => stop.abort());
  }

  async #copy(path: string, allowance: Allowance, method: "head" | undefined, signal: AbortSignal): Promise<void> {
    const file = join(this.dir, path);
    const earlier = method ? null : this.options.earlierCopyOf?.(path);
    if (earlier) return cp(earlier, file);
    async function receive(response: Response): Promise<void> {
      signal.throwIfAborted();
      await (isFile(response) ? save(response, file, allowance) : response.body?.cancel());
    }
    const { status, headers } = await this.#request(path, { method, receive, signal });
    this.#agesMs.set(path, (Number(headers.get("age")) || 0) * secondMs);
    const url = `${this.address}/${path}`;
    if (status >= 300 && status < 400) {
      throw new Refusal(
        `${url} redirects to ${headers.get("location")}, and Pitboss fetches nothing else. Give the site's final address.`,
      );
    }
    // Some hosts answer for a missing file with 403.
    if (![200, 403, 404, 410].includes(status)) throw new Refusal(`Cannot fetch ${url}: HTTP ${status}.`);
  }

  async #request(path: string, own: Pick<Call, "method" | "receive" | "signal">): Promise<Response> {
    const { bypassesCaches, onProgress, signal: cancelled } = this.options;
    const call = {
      ...own,
      path: path.split("/").map(encodeURIComponent).join("/"),
      query: this.#query,
      headers: { accept: "*/*", ...(bypassesCaches && { "cache-control": "no-cache" }) },
      signal: cancelled ? AbortSignal.any([own.signal, cancelled]) : own.signal,
    };
    for (let refusals = 1; ; refusals += 1) {
      const response = await this.#http
        .request(call)
        .catch((error: unknown) => Promise.reject(new Refusal(`Cannot fetch ${messageOf(error)}.`)));
      const retryAtMs = retryAtMsOf(response);
      if (response.status !== 429 && !(response.status === 503 && retryAtMs)) return response;
      const waitMs = retryAtMs ? Math.max(0, retryAtMs - Date.now()) : backOffMs(refusals, secondMs, minuteMs);
      const addedMs = this.#http.slowDown(waitMs);
      this.#waitedMs += addedMs;
      if (refusals === mostRefusals || this.#waitedMs > mostWaitMs) {
        throw new Refusal(
          `Cannot fetch ${this.address}/${path}: HTTP ${response.status}. Pitboss tries a file ${mostRefusals} times, and waits ${mostWaitMs / minuteMs} minutes in all. Try again later, or use a clone of the site.`,
        );
      }
      if (addedMs > secondMs) onProgress(this.#done, this.#total, waitMs);
    }
  }
}

/** Some hosts answer for a missing file with their home page. */
function isFile({ status, headers }: Response): boolean {
  return status === 200 && !headers.get("content-type")?.startsWith("text/html");
}

/** The body goes to disk as it arrives, since a small reply can unpack to gigabytes. */
async function save(response: Response, path: string, allowance: Allowance): Promise<void> {
  const { fileBytes, totalBytes } = allowance;
  mkdirSync(dirname(path), { recursive: true });
  // An earlier attempt's bytes are replaced, and no longer count.
  allowance.usedBytes -= statSync(path, { throwIfNoEntry: false })?.size ?? 0;
  const file = openSync(path, "w");
  try {
    for await (const chunk of chunksOf(response, fileBytes)) {
      allowance.usedBytes += chunk.length;
      if (allowance.usedBytes > totalBytes)
        throw new OversizeReply(`it takes the files past the limit of ${totalBytes} bytes`);
      writeFileSync(file, chunk);
    }
  } finally {
    closeSync(file);
  }
}
