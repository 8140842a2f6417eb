import { createHash, verify, type X509Certificate } from "node:crypto";
import { AsnConvert } from "@peculiar/asn1-schema";
import { OctetString } from "asn1js";
import { secondMs } from "../../../contract/units.js";
import { sha256Of } from "../../../record/encoding/sha256.js";
import { type SignerChain, signerChainOf } from "./certificate-chain.js";
import {
  attributeOf,
  BadReply,
  identifierOf,
  malformed,
  octetsOf,
  partsOf,
  readReply,
  type Token,
} from "./read-reply.js";

export const sha256Id = "2.16.840.1.101.3.4.2.1";
const hashNames = new Map([
  [sha256Id, "sha256"],
  ["2.16.840.1.101.3.4.2.2", "sha384"],
  ["2.16.840.1.101.3.4.2.3", "sha512"],
]);
/** RSA with PKCS #1 padding, and ECDSA: each alone, or with SHA-256, SHA-384 or SHA-512. */
const signatureAlgorithms = /^1\.2\.840\.(113549\.1\.1\.(1|11|12|13)|10045\.(2\.1|4\.3\.[234]))$/;
const infoType = "1.2.840.113549.1.9.16.1.4";
const attributes = {
  contentType: "1.2.840.113549.1.9.3",
  messageDigest: "1.2.840.113549.1.9.4",
  signingCertificate: "1.2.840.113549.1.9.16.2.12",
  signingCertificateV2: "1.2.840.113549.1.9.16.2.47",
};
const mostChainsKept = 1000;

/** What a sound reply says. It proves nothing unless it has a known `root`. */
export interface Attestation {
  timeMs: number;
  /** `timeMs` plus the accuracy that the authority claims. */
  latestMs: number;
  nonce: Buffer | null;
  root: string | null;
}

/** Checks RFC 3161 replies offline. Each set of certificates is walked once, however many replies carry it. */
export class ReplyChecker {
  readonly #chains = new Map<string, SignerChain>();

  constructor(private readonly roots: X509Certificate[]) {}

  /** Throws a BadReply unless the reply is a well-signed stamp of exactly these bytes. */
  check(reply: Buffer, stamped: Buffer | string): Attestation {
    try {
      return this.#attestationOf(readReply(reply), stamped);
    } catch (error) {
      throw error instanceof BadReply ? error : malformed();
    }
  }

  #attestationOf(token: Token, stamped: Buffer | string): Attestation {
    const { info, signer } = token;
    if (token.contentType !== infoType || identifierOf(attributeOf(signer, attributes.contentType)) !== infoType)
      throw malformed();
    if (info.version !== 1 || info.extensions?.some(({ critical }) => critical)) throw malformed();
    const { hashAlgorithm, hashedMessage } = info.messageImprint;
    if (!digestOf(hashNameOf(hashAlgorithm.algorithm), stamped).equals(Buffer.from(hashedMessage.buffer))) {
      throw new BadReply("stamps something else");
    }

    const chain = this.#chainOf(token);
    checkSignature(token, chain);
    const timeMs = info.genTime.getTime();
    if (!(timeMs >= chain.validFromMs && timeMs <= chain.validUntilMs)) {
      throw new BadReply("has a certificate that was not valid at its time");
    }
    const { seconds = 0, millis = 0, micros = 0 } = info.accuracy ?? {};
    const latestMs = timeMs + Number(seconds) * secondMs + Number(millis) + Math.ceil(Number(micros) / 1000);
    return { timeMs, latestMs, nonce: info.nonce ? Buffer.from(info.nonce) : null, root: chain.root };
  }

  #chainOf(token: Token): SignerChain {
    const signer = signerCertificateOf(token);
    const key = [signer, ...token.certificates].map(sha256Of).join();
    const chain = this.#chains.get(key) ?? signerChainOf(signer, token.certificates, this.roots);
    if (this.#chains.size < mostChainsKept) this.#chains.set(key, chain);
    return chain;
  }
}

/** The certificate that the signed ESS attribute names first. Version 1 names it by SHA-1, and some authorities send no other. */
function signerCertificateOf({ signer, certificates }: Token): Buffer {
  const second = attributeOf(signer, attributes.signingCertificateV2);
  const attribute = second ?? attributeOf(signer, attributes.signingCertificate);
  if (!attribute) throw new BadReply("does not name its signer's certificate");
  const [first, next] = partsOf(partsOf(partsOf(attribute)[0])[0]);
  const hasAlgorithm = !(first instanceof OctetString);
  const hashName = hasAlgorithm ? hashNameOf(identifierOf(partsOf(first)[0])) : second ? "sha256" : "sha1";
  const hash = octetsOf(hasAlgorithm ? next : first);
  const certificate = certificates.find((bytes) => digestOf(hashName, bytes).equals(hash));
  if (!certificate) throw new BadReply("lacks its signer's certificate");
  return certificate;
}

function checkSignature({ signer, signedBytes, infoBytes, digestAlgorithms }: Token, chain: SignerChain): void {
  const hashName = hashNameOf(signer.digestAlgorithm.algorithm);
  if (!signatureAlgorithms.test(signer.signatureAlgorithm.algorithm)) {
    throw new BadReply("has a kind of signature that Pitboss cannot check");
  }
  const named = signer.sid.issuerAndSerialNumber;
  const isSound =
    named !== undefined &&
    chain.serialNumber.equals(Buffer.from(named.serialNumber)) &&
    chain.issuer.equals(Buffer.from(AsnConvert.serialize(named.issuer))) &&
    digestAlgorithms.includes(signer.digestAlgorithm.algorithm) &&
    digestOf(hashName, infoBytes).equals(octetsOf(attributeOf(signer, attributes.messageDigest))) &&
    verify(hashName, signedBytes, chain.key, Buffer.from(signer.signature.buffer));
  if (!isSound) throw new BadReply("has a false signature");
}

function hashNameOf(identifier: string): string {
  const name = hashNames.get(identifier);
  if (!name) throw new BadReply("uses a hash other than SHA-256, SHA-384 or SHA-512");
  return name;
}

function digestOf(hashName: string, bytes: Buffer | string): Buffer {
  return createHash(hashName).update(bytes).digest();
}
