// Takes an RFC 3161 reply apart. Certificates stay as bytes, since decoding them is most of the cost and they repeat.
import { EncapsulatedContentInfo, id_signedData, SignerInfo } from "@peculiar/asn1-cms";
import { AsnParser } from "@peculiar/asn1-schema";
import { PKIStatus, PKIStatusInfo, TSTInfo } from "@peculiar/asn1-tsp";
import { type AsnType, Constructed, fromBER, ObjectIdentifier, OctetString } from "asn1js";
import { maxReplyBytes } from "../../config/authorities.js";

const maxCertificates = 8;
const contextClass = 3;
const setTag = 0x31;

export interface Token {
  digestAlgorithms: string[];
  contentType: string;
  infoBytes: Buffer;
  info: TSTInfo;
  certificates: Buffer[];
  signer: SignerInfo;
  /** The signed attributes, as the signature covers them. */
  signedBytes: Buffer;
}

/** Why a reply proves nothing. The message completes "the reply …". */
export class BadReply extends Error {}

export function readReply(reply: Buffer): Token {
  if (reply.length > maxReplyBytes) throw new BadReply(`is over the limit of ${maxReplyBytes} bytes`);
  const [status, token] = partsOf(decoded(reply));
  const { status: code } = AsnParser.fromASN(present(status), PKIStatusInfo);
  if (code !== PKIStatus.granted && code !== PKIStatus.grantedWithMods)
    throw new BadReply(`refuses a stamp (status ${code})`);
  const [type, wrapped] = partsOf(token);
  if (identifierOf(type) !== id_signedData) throw new BadReply("holds no signed data");

  const [, algorithms, content, ...rest] = partsOf(partsOf(wrapped)[0]);
  const [signer, ...otherSigners] = partsOf(rest.at(-1));
  if (otherSigners.length > 0) throw new BadReply("has more than one signer");
  const certificateSet = rest.find(isFirstTagged);
  const certificates = certificateSet ? partsOf(certificateSet).map(bytesOf) : [];
  if (certificates.length > maxCertificates) throw new BadReply(`has over ${maxCertificates} certificates`);

  const { eContentType, eContent } = AsnParser.fromASN(present(content), EncapsulatedContentInfo);
  const infoBytes = Buffer.from(present(eContent?.single).buffer);
  const signedAttributes = bytesOf(present(partsOf(signer).slice(2).find(isFirstTagged)));
  return {
    digestAlgorithms: partsOf(algorithms).map((algorithm) => identifierOf(partsOf(algorithm)[0])),
    contentType: eContentType,
    infoBytes,
    info: AsnParser.fromASN(decoded(infoBytes), TSTInfo),
    certificates,
    signer: AsnParser.fromASN(present(signer), SignerInfo),
    signedBytes: Buffer.concat([Buffer.of(setTag), signedAttributes.subarray(1)]),
  };
}

/** The one value of a signed attribute, or undefined if the signer has no such attribute. */
export function attributeOf({ signedAttrs = [] }: SignerInfo, type: string): AsnType | undefined {
  const [value, ...more] = signedAttrs
    .filter(({ attrType }) => attrType === type)
    .flatMap(({ attrValues }) => attrValues);
  if (more.length > 0) throw new BadReply("repeats a signed attribute");
  return value && decoded(Buffer.from(value));
}

export function partsOf(node: AsnType | undefined): AsnType[] {
  if (node instanceof Constructed) return node.valueBlock.value;
  throw malformed();
}

export function identifierOf(node: AsnType | undefined): string {
  if (node instanceof ObjectIdentifier) return node.getValue();
  throw malformed();
}

export function octetsOf(node: AsnType | undefined): Buffer {
  if (node instanceof OctetString) return Buffer.from(node.getValue());
  throw malformed();
}

export function malformed(): BadReply {
  return new BadReply("is cut short, or is not a timestamp");
}

function decoded(bytes: Buffer): AsnType {
  const { offset, result } = fromBER(bytes);
  if (offset !== bytes.length || result.error) throw malformed();
  return result;
}

function present<Value>(value: Value | undefined): Value {
  if (value === undefined) throw malformed();
  return value;
}

function isFirstTagged({ idBlock }: AsnType): boolean {
  return idBlock.tagClass === contextClass && idBlock.tagNumber === 0;
}

function bytesOf(node: AsnType): Buffer {
  return Buffer.from(node.valueBeforeDecodeView);
}
