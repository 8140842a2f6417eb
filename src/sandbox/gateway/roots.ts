// The certificate authorities that a gateway trusts.
import { rootCertificates } from "node:tls";
import type { Environment } from "../agent-runner.js";
import { readOrEmpty } from "../read-or-empty.js";

const systemBundle = "/etc/ssl/certs/ca-certificates.crt";

/** Some CLIs trust Node's authorities and some the system's, and the gateway stands in for both kinds. */
export function trustedRoots(ofCli: string[], { NODE_EXTRA_CA_CERTS, SSL_CERT_FILE }: Environment): string[] {
  return [...rootCertificates, ...certificatesIn([systemBundle, NODE_EXTRA_CA_CERTS, SSL_CERT_FILE]), ...ofCli];
}

/** Only certificates are taken, since such a file may also hold a private key. */
export function certificatesIn(files: (string | undefined)[]): string[] {
  const texts = files.map((file) => (file ? readOrEmpty(file) : ""));
  return texts.join("").match(/-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g) ?? [];
}
