import { randomBytes } from "node:crypto";
import { sha256Of } from "../../record/encoding/sha256.js";
import type { Facts } from "./facts.js";

/** A rehearsal has nothing to hide, and the same seed should give the same export. */
export function newSalt(facts: Facts, subject: string | number): string {
  const seed = facts.get("rehearsal")?.seed;
  return seed === undefined ? randomBytes(16).toString("hex") : sha256Of(`${seed} ${subject}`).slice(0, 32);
}
