import "reflect-metadata";
import { KeyObject, webcrypto } from "node:crypto";
import * as x509 from "@peculiar/x509";
import { dayMs } from "../../contract/units.js";

/** In PEM. */
export interface Identity {
  root: string;
  cert: string;
  key: string;
}

const algorithm = { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" };
const rootName = "CN=Pitboss gateway of one run";
/** The validity reaches this far both ways, so that a clock that is set during a run breaks nothing. */
const validityMs = 180 * dayMs;

/** A certificate for the hosts, from an authority that can sign nothing else, because its key is thrown away. */
export async function identityFor(hosts: string[]): Promise<Identity> {
  const newKeys = (): Promise<webcrypto.CryptoKeyPair> => webcrypto.subtle.generateKey(algorithm, true, ["sign"]);
  const [rootKeys, serverKeys] = await Promise.all([newKeys(), newKeys()]);
  const issue = (
    subject: string,
    { publicKey }: webcrypto.CryptoKeyPair,
    extensions: x509.Extension[],
  ): Promise<string> =>
    x509.X509CertificateGenerator.create({
      subject,
      issuer: rootName,
      notBefore: new Date(Date.now() - validityMs),
      notAfter: new Date(Date.now() + validityMs),
      signingAlgorithm: algorithm,
      signingKey: rootKeys.privateKey,
      publicKey,
      extensions,
    }).then((certificate) => certificate.toString("pem"));
  const [root, cert] = await Promise.all([
    issue(rootName, rootKeys, [
      new x509.BasicConstraintsExtension(true, 0, true),
      new x509.KeyUsagesExtension(x509.KeyUsageFlags.keyCertSign, true),
    ]),
    issue("CN=Pitboss gateway", serverKeys, [
      new x509.SubjectAlternativeNameExtension(hosts.map((value) => ({ type: "dns", value }))),
      new x509.ExtendedKeyUsageExtension([x509.ExtendedKeyUsage.serverAuth]),
    ]),
  ]);
  return { root, cert, key: KeyObject.from(serverKeys.privateKey).export({ type: "pkcs8", format: "pem" }).toString() };
}
