import type { Entry, SweepRun } from "../../contract/records.js";
import type { Review } from "../../contract/review.js";
import { heads } from "../../text/heads.js";
import {
  choiceWords,
  evidenceColumns,
  reviewFacts,
  reviewQuestion,
  reviewSubjectWords,
  timeLeftWords,
} from "../../text/reviews.js";
import { spread } from "../layout/fit.js";
import { bold, dim, heading, type Line, plain, strong, warn } from "../layout/line.js";
import { labelled, layOut, paragraph } from "../layout/paragraph.js";
import { type Column, table } from "../layout/table.js";
import { type Context, type Page, sectionOf, toneOf, whenLoaded } from "./page.js";

/** Long text is cut here, so that the runs stay on a small screen. */
const maxFactRows = 2;

/** The evidence on one run, beside its rivals'. Whichever row is selected, the verdict is on that one run. */
export function reviewPage(runId: number, context: Context): Page {
  const { value, ...rest } = context.queries.read("reviews");
  const review = value?.find((each) => each.runId === runId);
  if (value && !review)
    return { kind: "document", intro: [], paragraphs: [paragraph(`Run ${runId} no longer awaits review.`)] };
  return whenLoaded({ ...rest, value: review ?? null }, (shown) => {
    const { roundId, date, run, rivals } = shown;
    const play = roundId === null ? { date: date ?? "" } : { roundId };
    const runs = sectionOf("", table([run, ...rivals], runColumns(shown, context), context.width), {
      id: (each) => `run ${each.runId}`,
      target: (each) => ({ review: shown, opens: { name: "run", runId: each.runId, play } }),
      notes: [[], ...choices(shown, context)],
    });
    return { kind: "list", intro: [...summary(shown, context), []], sections: [runs] };
  });
}

function summary(review: Review, { nowMs, width }: Context): Line[] {
  const title = [heading("Review "), strong(reviewSubjectWords(review)), dim(`  run ${review.runId}`)];
  const facts = reviewFacts(review, nowMs).map(([label, value]) => labelled(label, value));
  return [
    spread(title, [bold(warn(timeLeftWords(review, nowMs)))], width),
    ...facts.flatMap((fact) => layOut([fact], width).slice(0, maxFactRows)),
  ];
}

function runColumns({ run }: Review, { status }: Context): Column<Entry | SweepRun>[] {
  return [
    { title: heads.agent, shrinksTo: 10, cell: ({ agent, name }) => toneOf(status, agent)(name) },
    ...evidenceColumns.map(({ head, text, isLong }) => ({
      title: head,
      shrinksTo: isLong ? 20 : undefined,
      cell: (each: Entry | SweepRun) => (each === run ? warn : plain)(text(each)),
    })),
  ];
}

function choices(review: Review, { width }: Context): Line[] {
  const words = choiceWords(review);
  const rows = [
    paragraph(reviewQuestion),
    labelled(review.roundId === null ? "If excused" : "If void", words.void),
    labelled("If it stands", words.stand),
  ];
  return layOut(rows, width);
}
