import type { Check } from "./agent.js";

export interface CredentialPlace {
  /** Null if the contestant has no credential. */
  place: "engine" | "sandbox" | null;
  words: string;
}

export interface DoctorCheck extends Check {
  /** Something worth changing, which is no failure. */
  advice?: string | null;
  /** Only in a contestant's check. */
  credential?: CredentialPlace;
  /** Only if the running engine and this login differ: the finding that did not decide the check, and whose it is. */
  otherView?: Check & { of: "engine" | "login" };
}
