import * as z from "zod";
import { toDotPath } from "zod/v4/core";
import { secondMs } from "../../../contract/units.js";
import { cutText, oneLine } from "../../../text/trim.js";

export interface Reply {
  status: number;
  /** The parsed body, or undefined if it is not JSON. */
  body: unknown;
  /** The server's reason for a refusal: shortened, on one line and without the API key. */
  reason: string;
  retryAtMs: number | null;
}

const maxReasonChars = 200;
const refusalSchema = z.object({ detail: z.string() }).or(z.object({ error: z.string() }));

export class OversizeReply extends Error {}

export async function replyOf(response: Response, apiKey: string | undefined): Promise<Reply> {
  const body: unknown = await response.json().catch(() => undefined);
  const [reason = ""] = Object.values(refusalSchema.safeParse(body).data ?? {});
  return { status: response.status, body, reason: quotable(reason, apiKey), retryAtMs: retryAtMsOf(response) };
}

export function retryAtMsOf(response: Response): number | null {
  const header = response.headers.get("retry-after") ?? "";
  return (/^\d{1,9}$/.test(header) ? Date.now() + Number(header) * secondMs : Date.parse(header)) || null;
}

/** Some caches keep the origin's `Date` and some write their own, so with an `Age` the time lies in a range. */
export function serverTimeOf({ headers }: Response): ServerTime | null {
  const dateMs = Date.parse(headers.get("date") ?? "");
  if (Number.isNaN(dateMs)) return null;
  return { earliestMs: dateMs, latestMs: dateMs + Math.max(0, Number(headers.get("age")) || 0) * secondMs };
}

export async function bodyOf(response: Response, maxBytes: number): Promise<Buffer | null> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of chunksOf(response, maxBytes)) chunks.push(chunk);
  return chunks.length > 0 ? Buffer.concat(chunks) : null;
}

/** The body after decompression. It throws as soon as the limit is passed. */
export async function* chunksOf(response: Response, maxBytes: number): AsyncGenerator<Uint8Array> {
  let bytes = 0;
  for await (const chunk of response.body ?? []) {
    bytes += chunk.length;
    if (bytes > maxBytes) throw new OversizeReply(`the reply is over the limit of ${maxBytes} bytes`);
    yield chunk;
  }
}

/** Such as `is over the limit of 10000 rows in asks`. Null if no list or text is too long. */
export function limitPassed({ issues }: z.ZodError): string | null {
  const issue = issues.find((each) => each.code === "too_big");
  if (issue?.origin !== "array" && issue?.origin !== "string") return null;
  const place = issue.path.length > 0 ? ` in ${toDotPath(issue.path)}` : "";
  return `is over the limit of ${issue.maximum} ${issue.origin === "array" ? "rows" : "characters"}${place}`;
}

/** Shortens a server's message and removes the API key, so that it can go in an incident or a log. */
export function quotable(text: string, apiKey: string | undefined): string {
  const keyless = apiKey ? text.replaceAll(apiKey, "[key]") : text;
  return oneLine(cutText(keyless, maxReasonChars));
}

/** The earliest and the latest that a server's time can be now. They differ if a reply may have come from a cache. */
export interface ServerTime {
  earliestMs: number;
  latestMs: number;
}
