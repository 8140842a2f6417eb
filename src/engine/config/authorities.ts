import { secondMs } from "../../contract/units.js";

export interface ShippedAuthority {
  name: string;
  url: string;
}

/** Each has its root in `data/roots`, under its key. */
export const shippedAuthorities = new Map<string, ShippedAuthority>([
  ["digicert", { name: "DigiCert", url: "http://timestamp.digicert.com" }],
  ["sectigo", { name: "Sectigo", url: "http://timestamp.sectigo.com" }],
  ["freetsa", { name: "FreeTSA", url: "https://freetsa.org/tsr" }],
]);

/** Sectigo asks for 15 seconds between requests. The other public ones name no figure, and get the same. */
export function requestGapMsOf(authority: string): number {
  return shippedAuthorities.has(authority) ? 15 * secondMs : secondMs;
}

/** Real replies have 2 to 7 kB. */
export const maxReplyBytes = 64 * 1024;
