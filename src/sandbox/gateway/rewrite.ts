// All that the gateway changes in a request or a reply.
import type { IncomingHttpHeaders } from "node:http";
import { PassThrough, type Transform } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createBrotliDecompress, createUnzip } from "node:zlib";
import { bounds } from "../bounds.js";
import { type HiddenKey, withoutKeys } from "./plan.js";
import type { VendorReply } from "./upstream.js";

/** These describe one connection, so each side has its own. */
const connectionHeader = /^(connection|keep-alive|proxy-.*|te|trailer|transfer-encoding|upgrade|expect|host)$/;

const decoders = new Map<string, () => Transform>([
  ["identity", () => new PassThrough()],
  ["gzip", createUnzip],
  ["deflate", createUnzip],
  ["br", createBrotliDecompress],
]);

/** Whether a request, such as `GET /v1/models`, is in a list. No spelling of a path but the listed one matches. */
export function isListed(list: string[], request: string): boolean {
  return list.some((entry) => {
    const [start = "", end] = entry.split("*");
    if (end === undefined) return request === entry;
    return (
      request.startsWith(start) && request.endsWith(end) && /^\w[\w.-]*$/.test(request.slice(start.length, -end.length))
    );
  });
}

/** A placeholder becomes its key only as the whole credential, in the header that the CLI uses for it. */
export function requestHeaders(given: IncomingHttpHeaders, keys: HiddenKey[], getsKey: boolean): IncomingHttpHeaders {
  const headers = endToEnd(given);
  for (const { header, placeholder, value } of keys) {
    const scheme = header === "authorization" ? "Bearer " : "";
    if (headers[header] === scheme + placeholder) headers[header] = getsKey ? scheme + value : undefined;
  }
  // An error must come in an encoding in which the key can be found.
  const encodings = given["accept-encoding"]?.toString().split(",");
  const readable = encodings?.filter((encoding) => decoders.has(encoding.replace(/;.*/, "").trim()));
  return { ...headers, "accept-encoding": readable?.join(",").trim() || undefined };
}

export function replyHeaders(given: IncomingHttpHeaders, keys: HiddenKey[]): IncomingHttpHeaders {
  const cleaned = Object.entries(endToEnd(given)).map(([name, values = []]) => [
    name,
    [values].flat().map((value) => withoutKeys(value, keys)),
  ]);
  return Object.fromEntries(cleaned);
}

/** An error's body, decoded and with no key in it. One that is too large or cannot be decoded is dropped whole. */
export async function errorBody({ headers, body }: VendorReply, keys: HiddenKey[]): Promise<Buffer> {
  const decoder = decoders.get(String(headers["content-encoding"] ?? "identity").toLowerCase());
  const read = async (chunks: AsyncIterable<Buffer>): Promise<string> => {
    let text = "";
    for await (const chunk of chunks) {
      // Latin-1 gives every byte back as it was.
      text += chunk.toString("latin1");
      if (text.length > bounds.gatewayErrorBytes) throw new Error("The error is too large.");
    }
    return text;
  };
  const text = decoder ? await pipeline(body, decoder(), read).catch(() => "") : "";
  const escapedKeys = keys.flatMap((key) =>
    [key.value, key.value.replaceAll("/", "\\/"), encodeURIComponent(key.value)].map((value) => ({ ...key, value })),
  );
  return Buffer.from(withoutKeys(text, escapedKeys), "latin1");
}

function endToEnd(headers: IncomingHttpHeaders): IncomingHttpHeaders {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => !connectionHeader.test(name)));
}
