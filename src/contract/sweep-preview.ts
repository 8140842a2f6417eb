import type { Candidate } from "./answers.js";

export interface SweepPreview {
  /** The markets of the next sweep if it began now, in the prompt's order. */
  markets: Candidate[];
}
