import { randomBytes } from "node:crypto";
import { AsnConvert, OctetString } from "@peculiar/asn1-schema";
import { MessageImprint, TimeStampReq } from "@peculiar/asn1-tsp";
import { AlgorithmIdentifier } from "@peculiar/asn1-x509";
import { sha256Of } from "../../../record/encoding/sha256.js";
import type { Call, Http } from "../../base/http/http.js";
import { retryAtMsOf } from "../../base/http/http-reply.js";
import { BadReply } from "./read-reply.js";
import { type ReplyChecker, sha256Id } from "./reply-checker.js";

/** Asks once. It rejects unless the reply is one that `verify` would count, given the same root. */
export async function requestStamp(
  http: Http,
  target: Call,
  checker: ReplyChecker,
  text: string,
): Promise<ReceivedStamp> {
  // With this first byte the number is positive and has no padding, so the same bytes come back.
  const nonce = Buffer.concat([Buffer.of(1), randomBytes(8)]);
  const messageImprint = new MessageImprint({
    hashAlgorithm: new AlgorithmIdentifier({ algorithm: sha256Id, parameters: null }),
    hashedMessage: new OctetString(Buffer.from(sha256Of(text), "hex")),
  });
  const query = new TimeStampReq({ messageImprint, nonce: new Uint8Array(nonce).buffer, certReq: true });
  const headers = { "content-type": "application/timestamp-query", accept: "application/timestamp-reply" };
  const response = await http.request({ ...target, body: Buffer.from(AsnConvert.serialize(query)), headers });
  if (response.status !== 200) throw http.failure(target, `HTTP ${response.status}`, retryAtMsOf(response));

  const reply = Buffer.from(await response.arrayBuffer());
  try {
    const attested = checker.check(reply, text);
    if (!attested.nonce?.equals(nonce)) throw new BadReply("answers another request: its nonce is wrong");
    if (attested.root === null) throw new BadReply("is not signed under the authority's root");
    return { reply, timeMs: attested.timeMs };
  } catch (error) {
    throw error instanceof BadReply ? http.failure(target, `the reply ${error.message}`) : error;
  }
}

export interface ReceivedStamp {
  reply: Buffer;
  timeMs: number;
}

/** Has a timestamp authority stamp the text's hash. */
export type Authority = (text: string, signal: AbortSignal) => Promise<ReceivedStamp>;
