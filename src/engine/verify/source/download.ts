import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import pMap from "p-map";
import { messageOf, Refusal } from "../../../contract/failure.js";
import { minuteMs } from "../../../contract/units.js";
import type { Environment } from "../../base/environment.js";
import { Http, httpLimits } from "../../base/http/http.js";

const requestsAtOnce = 8;
const requestLimitMs = 5 * minuteMs;

export type Progress = (done: number, total: number) => void;

/** Limits on a kind of file. `leftBytes` is shared by all files of that kind. */
export interface Allowance {
  fileBytes: number;
  leftBytes: number;
}

/** Copies files from under one address into a folder. A file that the server lacks is left out. */
export class Download {
  readonly #clients = new Map<Allowance, Http>();
  #done = 0;
  #total = 0;

  constructor(
    private readonly address: string,
    private readonly dir: string,
    private readonly env: Environment,
    private readonly onProgress: Progress,
  ) {}

  /** Each path must be Pitboss's own making. With `head`, an empty file stands for each one that the server has. */
  async files(paths: string[], allowance: Allowance, method?: "head"): Promise<void> {
    const distinct = new Set(paths);
    this.#total += distinct.size;
    const stop = new AbortController();
    const copy = async (path: string): Promise<void> => {
      const bytes = await this.read(path, allowance, method, stop.signal);
      stop.signal.throwIfAborted();
      if (bytes) {
        mkdirSync(dirname(join(this.dir, path)), { recursive: true });
        writeFileSync(join(this.dir, path), bytes);
      }
      this.#done += 1;
      this.onProgress(this.#done, this.#total);
    };
    await pMap(distinct, copy, { concurrency: requestsAtOnce }).finally(() => stop.abort());
  }

  async read(
    path: string,
    allowance: Allowance,
    method?: "head",
    signal = new AbortController().signal,
  ): Promise<Buffer | null> {
    const call = {
      path: path.split("/").map(encodeURIComponent).join("/"),
      method,
      headers: { accept: "*/*" },
      signal,
    };
    const response = await this.#clientFor(allowance)
      .request(call)
      .catch((error: unknown) => Promise.reject(new Refusal(`Cannot fetch ${messageOf(error)}.`)));
    const { status, headers } = response;
    const url = `${this.address}/${call.path}`;
    if (status >= 300 && status < 400) {
      throw new Refusal(
        `${url} redirects to ${headers.get("location")}, and Pitboss fetches nothing else. Give the site's final address.`,
      );
    }
    // Some hosts answer for a missing file with 403, and some with their home page.
    if ([403, 404, 410].includes(status) || (status === 200 && headers.get("content-type")?.startsWith("text/html")))
      return null;
    if (status !== 200) throw new Refusal(`Cannot fetch ${url}: HTTP ${status}.`);
    const bytes = Buffer.from(await response.arrayBuffer());
    allowance.leftBytes -= bytes.length;
    if (allowance.leftBytes < 0) throw new Refusal(`${url} takes the files past their limit in bytes.`);
    return bytes;
  }

  #clientFor(allowance: Allowance): Http {
    const limits = { ...httpLimits, timeoutMs: requestLimitMs, maxReplyBytes: allowance.fileBytes, requestGapMs: 0 };
    const client = this.#clients.get(allowance) ?? new Http(this.address, this.env, limits);
    this.#clients.set(allowance, client);
    return client;
  }
}
