import * as z from "zod";
import { addressOf } from "../../record/transcripts/address.js";
import type { Config } from "./config.js";

const mostAddresses = 100;
const mostAddressChars = 500;
const addressAdvice = 'must be one host, with or without a path, such as "example.org" or "github.com/you/bench-site"';

function faultOf(written: string): string | null {
  if (written.includes("*")) return "needs no *: an address covers its subdomains, and all that is under its path";
  if (/^(?:\w+:\/\/)?[^/]*@/.test(written)) return "may not hold a user name or password";
  if (/[?#]/.test(written)) return "must end before the ? or #, since only the host and the path are compared";
  const address = /^[./]|[,;\\\p{Cc}\p{Cf}]|^(?!https?:)\w+:\/\//iu.test(written) ? null : addressOf(written);
  return address && /\.|^\[|^localhost$/.test(address.host) ? null : addressAdvice;
}

const watchedAddress = z
  .string(addressAdvice)
  .trim()
  .max(mostAddressChars, { error: `may have at most ${mostAddressChars} characters`, abort: true })
  .superRefine((written, context) => {
    const fault = faultOf(written);
    if (fault) context.addIssue(fault);
  });

export const watchList = z
  .array(watchedAddress, 'must be a list of addresses, such as ["github.com/you/bench-site"]')
  .max(mostAddresses, `may name at most ${mostAddresses} addresses`);

/** The addresses whose use is flagged, as the operator wrote them. */
export function watchedAddressesOf({ publish, watch }: Pick<Config, "publish" | "watch">): string[] {
  return [...new Set(publish.site ? [publish.site, ...watch] : watch)];
}
