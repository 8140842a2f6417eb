import { type KeyObject, X509Certificate } from "node:crypto";
import { AsnConvert } from "@peculiar/asn1-schema";
import {
  BasicConstraints,
  Certificate,
  ExtendedKeyUsage,
  type Extension,
  id_ce_basicConstraints,
  id_ce_certificatePolicies,
  id_ce_extKeyUsage,
  id_ce_keyUsage,
  id_ce_nameConstraints,
  id_ce_subjectAltName,
  id_kp_timeStamping,
  KeyUsage,
  KeyUsageFlags,
  type TBSCertificate,
} from "@peculiar/asn1-x509";
import { BadReply } from "./read-reply.js";

const understoodExtensions = [
  id_ce_basicConstraints,
  id_ce_keyUsage,
  id_ce_extKeyUsage,
  id_ce_certificatePolicies,
  id_ce_subjectAltName,
];

/** What is known of a signer, whichever stamp it signed. */
export interface SignerChain {
  key: KeyObject;
  issuer: Buffer;
  serialNumber: Buffer;
  /** The name of the given root in which the chain ends, or null if it ends in none. */
  root: string | null;
  /** The time for which all of its certificates are valid. */
  validFromMs: number;
  validUntilMs: number;
}

/** Checks the signer's purpose, and walks up from it. A root is never taken from `offered`. */
export function signerChainOf(signerBytes: Buffer, offered: Buffer[], roots: X509Certificate[]): SignerChain {
  const signer = new X509Certificate(signerBytes);
  const fields = fieldsOf(signer);
  checkPurpose(fields);
  const rooted = pathUp(
    [signer],
    offered.map((bytes) => new X509Certificate(bytes)),
    roots,
  );
  const path = (rooted ?? [signer]).map(fieldsOf);
  for (const [height, each] of path.entries()) checkExtensions(each, height);
  return {
    key: signer.publicKey,
    issuer: Buffer.from(AsnConvert.serialize(fields.issuer)),
    serialNumber: Buffer.from(fields.serialNumber),
    root: rooted && nameOf(rooted.at(-1) as X509Certificate),
    validFromMs: Math.max(...path.map(({ validity }) => validity.notBefore.getTime().getTime())),
    validUntilMs: Math.min(...path.map(({ validity }) => validity.notAfter.getTime().getTime())),
  };
}

/** Roots are tried first, because a reply may carry a copy of one that another root has signed. Each step uses up an offer. */
function pathUp(
  path: X509Certificate[],
  offered: X509Certificate[],
  roots: X509Certificate[],
): X509Certificate[] | null {
  const top = path.at(-1) as X509Certificate;
  if (roots.some((root) => root.raw.equals(top.raw))) return path;
  const hasIssued = (issuer: X509Certificate): boolean =>
    issuer.ca && top.checkIssued(issuer) && top.verify(issuer.publicKey);
  const root = roots.find(hasIssued);
  if (root) return [...path, root];
  const issuer = offered.find(hasIssued);
  return issuer
    ? pathUp(
        [...path, issuer],
        offered.filter((other) => other !== issuer),
        roots,
      )
    : null;
}

/** Without this, anyone with a web server's certificate under the same root could sign a stamp. */
function checkPurpose(fields: TBSCertificate): void {
  const extended = extensionOf(fields, id_ce_extKeyUsage);
  const purposes = extended?.critical ? [...AsnConvert.parse(extended.extnValue, ExtendedKeyUsage)] : [];
  const usage = extensionOf(fields, id_ce_keyUsage);
  const signing = KeyUsageFlags.digitalSignature | KeyUsageFlags.nonRepudiation;
  const flags = usage ? AsnConvert.parse(usage.extnValue, KeyUsage).toNumber() : signing;
  if (purposes.join() !== id_kp_timeStamping || (flags & signing) === 0 || (flags & ~signing) !== 0) {
    throw new BadReply("is signed by a certificate that is not for timestamps alone");
  }
}

/** `height` is 0 for the signer, 1 for its issuer, and so on. */
function checkExtensions(fields: TBSCertificate, height: number): void {
  const isUnknown = ({ extnID, critical }: Extension): boolean =>
    extnID === id_ce_nameConstraints || (critical && !understoodExtensions.includes(extnID));
  if (fields.extensions?.some(isUnknown))
    throw new BadReply("has a certificate with a constraint that Pitboss cannot check");
  const constraints = extensionOf(fields, id_ce_basicConstraints);
  const limit = constraints && AsnConvert.parse(constraints.extnValue, BasicConstraints).pathLenConstraint;
  if (height - 1 > (limit ?? Infinity)) throw new BadReply("has a chain that is longer than an issuer allows");
}

function fieldsOf({ raw }: X509Certificate): TBSCertificate {
  return AsnConvert.parse(raw, Certificate).tbsCertificate;
}

function extensionOf({ extensions }: TBSCertificate, id: string): Extension | undefined {
  return extensions?.find(({ extnID }) => extnID === id);
}

function nameOf({ subject = "" }: X509Certificate): string {
  return /^CN=(.*)/m.exec(subject)?.[1] ?? subject.replaceAll("\n", ", ");
}
