import type { JsonOf } from "../encoding/encoder.js";
import { text, textOrNull } from "../encoding/values.js";
import type { FactsOf } from "./table.js";
import { fact, viewOf } from "./table.js";

/** The public facts of a contestant. Its places: a `roster`, and the short list in `metrics`. */
export const contestantFacts = {
  key: fact({ roster: "key" }, text),
  name: fact("name", text),
  color: fact({ roster: "color" }, text),
  /** It is not a closed list, so that a new vendor needs no new format. */
  cli: fact({ roster: "cli" }, text),
  modelName: fact("model", text),
  model: fact("model_id", text),
  reasoning: fact("reasoning", textOrNull),
};

export type PublicContestant = FactsOf<typeof contestantFacts>;

export const listedContestant = viewOf(contestantFacts, "roster");

export type ContestantJson = JsonOf<typeof listedContestant>;
