import { X509Certificate } from "node:crypto";
import { Refusal } from "../../../contract/failure.js";
import { readText } from "../../base/input/read-text.js";
import { packagePath } from "../../base/installation.js";
import { shippedAuthorities } from "../../config/authorities.js";

const maxFileBytes = 2 * 1024 * 1024;

export function shippedRootFile(authority: string): string {
  return packagePath(`data/roots/${authority}.pem`);
}

export function shippedRoots(): X509Certificate[] {
  return [...shippedAuthorities.keys()].map(shippedRootFile).flatMap(readRoots);
}

/** Every certificate in a PEM file. */
export function readRoots(file: string): X509Certificate[] {
  const text = readText(file, maxFileBytes);
  const blocks = [...text.matchAll(/-----BEGIN CERTIFICATE-----([^-]*)-----END CERTIFICATE-----/g)];
  if (blocks.length === 0) throw new Refusal(`${file} holds no certificate. Give a root in PEM form.`);
  return blocks.map(({ 1: base64 = "", index }) => {
    try {
      return new X509Certificate(Buffer.from(base64, "base64"));
    } catch {
      const line = text.slice(0, index).split("\n").length;
      throw new Refusal(`${file}, line ${line}: this certificate is damaged. Fetch the root again.`);
    }
  });
}
