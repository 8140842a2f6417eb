import type { Review } from "../../contract/review.js";
import { heads } from "../../text/heads.js";
import {
  choiceWords,
  evidenceColumns,
  reviewFacts,
  reviewPlayWords,
  reviewQuestion,
  reviewSubjectWords,
  timeLeftWords,
} from "../../text/reviews.js";
import { facts, paragraphs } from "./layout.js";
import { table } from "./table.js";

export function describeReviews(reviews: Review[], nowMs: number): string {
  if (reviews.length === 0) return "No run awaits review.";
  const rows = table(reviews, [
    { head: "Run", cell: ({ runId }) => runId, right: true },
    { head: heads.agent, cell: ({ name }) => name },
    { head: "In", cell: reviewPlayWords },
    { head: "To the close", cell: (review) => timeLeftWords(review, nowMs) },
    { head: heads.question, cell: ({ question }) => question, maxWidth: 60 },
  ]);
  return paragraphs(rows, "`pitboss review RUN` shows the evidence. A run that nobody reviews stands.");
}

export function describeReview(review: Review, nowMs: number): string {
  const { runId, roundId, date, agent, run, rivals } = review;
  const runs = table(
    [run, ...rivals],
    [
      { head: "Run", cell: (each) => each.runId, right: true },
      { head: heads.agent, cell: ({ name }) => name },
      ...evidenceColumns.map(({ head, text }) => ({ head, cell: text, maxWidth: 60 })),
    ],
  );
  const words = choiceWords(review);
  const choices = facts([
    [`pitboss void ${roundId ?? `${date} --agent ${agent}`} --reason TEXT`, words.void],
    [`pitboss review ${runId} --stand`, words.stand],
  ]);
  return paragraphs(
    facts([["Review", reviewSubjectWords(review)], ...reviewFacts(review, nowMs)]),
    runs,
    `${reviewQuestion}\n${choices}`,
  );
}
