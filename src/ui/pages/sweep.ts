import { isExcusable } from "../../contract/counting.js";
import type { Answer, Sweep, SweepPart, SweepRun, SweepVoid, SweptMarket } from "../../contract/records.js";
import { formatPercent, noFigure } from "../../text/format.js";
import { heads } from "../../text/heads.js";
import { preSeasonWord } from "../../text/status.js";
import {
  crowdAnswer,
  cutShortWords,
  firstProbabilityWords,
  missedWord,
  sweepRunName,
  sweptMarketWords,
} from "../../text/sweeps.js";
import { spread } from "../layout/fit.js";
import { dim, heading, joined, type Line, plain, strong, warn } from "../layout/line.js";
import { labelled, layOut, type Paragraph, paragraph } from "../layout/paragraph.js";
import { type Column, table } from "../layout/table.js";
import type { Target } from "./page.js";
import { type Context, type Page, type Section, sectionOf, toneOf, whenLoaded } from "./page.js";
import { evidence, resolution } from "./record-spans.js";
import { runFacts } from "./round.js";
import { answered, publication, sealFacts } from "./sweeps.js";

interface Question extends SweptMarket {
  crowd: Answer;
  /** In the order of the runs. */
  answers: (Answer | undefined)[];
}

export function sweepPage(date: string, context: Context): Page {
  return whenLoaded(context.queries.read("sweep", { date }), (sweep) => ({
    kind: "list",
    intro: [
      spread(
        [heading(`Sweep ${date}`), warn(sweep.season ? "" : `  ${preSeasonWord}, not counted`)],
        [publication(sweep)],
        context.width,
      ),
      ...layOut(sealFacts(sweep), context.width),
    ],
    sections: [runsSection(sweep, context), forecastsSection(sweep, context)],
  }));
}

function runsSection(sweep: Sweep, { status, width }: Context): Section {
  const columns: Column<SweepRun>[] = [
    { title: "", cell: (run) => toneOf(status, run.agent)(sweepRunName(run)) },
    { title: "", align: "right", cell: (run) => answered(run, sweep) },
    {
      title: "",
      shrinksTo: 20,
      cell: (run) => joined([warn(cutShortWords(run)), run.failure ? evidence(run.failure) : [], runFacts(run)]),
    },
  ];
  return sectionOf("Runs", table(sweep.runs, columns, width), {
    id: (run) => `run ${run.runId}`,
    target: (run) => ({
      opens: { name: "run", runId: run.runId, play: { date: sweep.date } },
      ...(isExcusable(run) && partOf(sweep, { agent: run.agent }, run.excused)),
    }),
  });
}

function forecastsSection(sweep: Sweep, context: Context): Section {
  const questions = sweep.markets.map((swept, index): Question => {
    return { ...swept, crowd: crowdAnswer(swept.market), answers: sweep.runs.map((run) => run.answers[index]) };
  });
  const agents = sweep.runs.map(
    (run, index): Column<Question> => ({
      title: sweepRunName(run),
      align: "right",
      shrinksTo: 6,
      cell: ({ answers }) => firstProbability(answers[index]),
    }),
  );
  const columns: Column<Question>[] = [
    {
      title: heads.question,
      shrinksTo: 36,
      cell: ({ market, void: voided }) => [warn(voided ? "VOID " : ""), plain(market.question)],
    },
    { title: heads.chanceOf, shrinksTo: 9, cell: ({ market }) => dim(market.outcomes[0] ?? "") },
    { title: heads.crowd, align: "right", cell: ({ crowd }) => firstProbability(crowd) },
    ...agents,
    {
      title: heads.state,
      shrinksTo: 12,
      optional: true,
      cell: (swept) =>
        swept.resolvedBeforeSeal || swept.void
          ? warn(sweptMarketWords(swept))
          : resolution(swept.market, swept.status, context.nowMs),
    },
  ];
  const detail = (question: Question): Paragraph[] => [
    paragraph(joined([strong(question.market.question), resolution(question.market, question.status, context.nowMs)])),
    ...(question.void ? [labelled("Void", question.void.reason)] : []),
    labelled(heads.crowd, inFull(question.crowd, question)),
    ...sweep.runs.map((run, index) => labelled(sweepRunName(run), inFull(question.answers[index], question))),
  ];
  return sectionOf("Forecasts", table(questions, columns, context.width), {
    id: ({ market }) => market.conditionId,
    target: (question) => ({
      opens: { name: "text", title: "Forecasts", paragraphs: detail(question) },
      ...partOf(sweep, { market: question.market.conditionId }, question.void),
    }),
    detail,
  });
}

/** A part cannot be voided before the seal, or while the whole sweep is void. */
function partOf(sweep: Sweep, part: Omit<SweepPart, "date">, voided: SweepVoid | null): Target {
  return sweep.seal && (voided || !sweep.void)
    ? { sweepPart: { date: sweep.date, ...part, isVoid: voided !== null } }
    : {};
}

function firstProbability(answer: Answer | undefined): Line {
  const tone = answer && "missed" in answer ? warn : plain;
  return [(answer ? tone : dim)(firstProbabilityWords(answer))];
}

function inFull(answer: Answer | undefined, { market }: Question): Line {
  if (!answer) return [dim(noFigure)];
  if ("missed" in answer) return [warn(`${missedWord}: ${answer.missed}`)];
  return joined(answer.probabilities.map((p, index) => [dim(`${market.outcomes[index]} `), plain(formatPercent(p))]));
}
