import { hash } from "node:crypto";

export function sha256Of(content: string | Buffer): string {
  return hash("sha256", content);
}

const fingerprints = new WeakMap<object, string>();

/** Differs whenever the round or sweep would. It is worked out once, though several files depend on it. */
export function fingerprintOf(play: object): string {
  const fingerprint = fingerprints.get(play) ?? sha256Of(JSON.stringify(play));
  fingerprints.set(play, fingerprint);
  return fingerprint;
}
