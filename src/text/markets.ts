import type { IneligibleReason } from "../contract/market.js";

/** Why a market may not be played, as a clause. */
export const ineligibleWords: Record<IneligibleReason, string> = {
  closed: "it is not open",
  "too-soon": "it closes too soon",
  "too-far": "it closes too far ahead",
  favourite: "its favourite costs too much",
  "no-sellers": "an outcome has no sellers",
  subject: "it is about death, violence or disaster",
  "category-cap": "its category has had its share of the week's rounds",
  played: "it has had its round",
  vetoed: "the operator vetoed it",
};
