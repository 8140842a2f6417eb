import { type VerifyOptions, verify } from "../../../src/engine/verify/verify.js";

/** Later than any record that a test invents, whatever the date on which it runs. */
const nowMs = Date.parse("2100-01-01");

export function check(target: string | { dir: string }, options: VerifyOptions = {}) {
  return verify(typeof target === "string" ? target : target.dir, { nowMs, ...options });
}

export async function findingsOf(target: string | { dir: string }, options: VerifyOptions = {}) {
  return (await check(target, options)).discrepancies.join("\n");
}
