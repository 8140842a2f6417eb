import type { Review } from "../../contract/review.js";
import { choiceWords, reviewSubjectWords, standsWords, voidReasonWords } from "../../text/reviews.js";
import { wrap } from "../layout/fit.js";
import { plain } from "../layout/line.js";
import type { Form } from "./dialog.js";
import { roundVoidForm, sweepVoidForm } from "./voiding.js";

/** The usual void of its round, or excuse of its run, with a reason ready. */
export function reviewVoidForm(review: Review): Form {
  const { roundId, date, agent } = review;
  const form = roundId === null ? sweepVoidForm({ date: date ?? "", agent }, false) : roundVoidForm(roundId, false);
  return { ...form, text: { label: "Reason", suggestion: voidReasonWords(review) }, leavesView: true };
}

export function standForm(review: Review): Form {
  const effect = `${choiceWords(review).stand} Nothing is published, and you can still void it later.`;
  return {
    title: `Let the run of ${reviewSubjectWords(review)} stand`,
    verb: "let it stand",
    leavesView: true,
    explain: ({ width }) => ({ lines: wrap([plain(effect)], width), ready: true }),
    submit: async (actions) => standsWords(await actions.letStand({ runId: review.runId })),
  };
}
