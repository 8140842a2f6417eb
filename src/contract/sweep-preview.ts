import type { Candidate } from "./answers.js";

export interface SweepPreview {
  /** The markets of the next sweep if it began now, in the prompt's order. */
  markets: Candidate[];
  /** How many the rules ask for. */
  wanted: number;
  /** When they were chosen, by the engine's clock. */
  chosenAtMs: number;
  /** When the schedule has the next sweep, which is `chosenAtMs` if it is due. */
  dueAtMs: number;
  /** What else holds it, such as "play is paused". */
  heldBy: string[];
}
