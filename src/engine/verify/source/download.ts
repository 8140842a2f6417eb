import { closeSync, mkdirSync, openSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import pMap from "p-map";
import { messageOf, Refusal } from "../../../contract/failure.js";
import { minuteMs } from "../../../contract/units.js";
import type { Environment } from "../../base/environment.js";
import { Http, httpLimits } from "../../base/http/http.js";
import { chunksOf, OversizeReply } from "../../base/http/http-reply.js";

const requestsAtOnce = 8;
const requestLimitMs = 5 * minuteMs;

export type Progress = (done: number, total: number) => void;

/** Limits on a kind of file. `usedBytes` counts all files of that kind. */
export interface Allowance {
  fileBytes: number;
  totalBytes: number;
  usedBytes: number;
}

/** Copies files from under one address into a folder. A file that the server lacks is left out. */
export class Download {
  readonly #http: Http;
  #done = 0;
  #total = 0;

  constructor(
    private readonly address: string,
    private readonly dir: string,
    env: Environment,
    private readonly onProgress: Progress,
    private readonly cancelled?: AbortSignal,
  ) {
    this.#http = new Http(address, env, { ...httpLimits, timeoutMs: requestLimitMs, requestGapMs: 0 });
  }

  /** Each path must be Pitboss's own making. With `head`, an empty file stands for each one that the server has. */
  async files(paths: string[], allowance: Allowance, method?: "head"): Promise<void> {
    const distinct = new Set(paths);
    this.#total += distinct.size;
    const stop = new AbortController();
    const copy = async (path: string): Promise<void> => {
      await this.#copy(path, allowance, method, stop.signal);
      this.#done += 1;
      this.onProgress(this.#done, this.#total);
    };
    await pMap(distinct, copy, { concurrency: requestsAtOnce }).finally(() => stop.abort());
  }

  async #copy(path: string, allowance: Allowance, method: "head" | undefined, signal: AbortSignal): Promise<void> {
    const file = join(this.dir, path);
    const call = {
      path: path.split("/").map(encodeURIComponent).join("/"),
      method,
      headers: { accept: "*/*" },
      signal: this.cancelled ? AbortSignal.any([signal, this.cancelled]) : signal,
      async receive(response: Response): Promise<void> {
        signal.throwIfAborted();
        await (isFile(response) ? save(response, file, allowance) : response.body?.cancel());
      },
    };
    const { status, headers } = await this.#http
      .request(call)
      .catch((error: unknown) => Promise.reject(new Refusal(`Cannot fetch ${messageOf(error)}.`)));
    const url = `${this.address}/${call.path}`;
    if (status >= 300 && status < 400) {
      throw new Refusal(
        `${url} redirects to ${headers.get("location")}, and Pitboss fetches nothing else. Give the site's final address.`,
      );
    }
    // Some hosts answer for a missing file with 403.
    if (![200, 403, 404, 410].includes(status)) throw new Refusal(`Cannot fetch ${url}: HTTP ${status}.`);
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
