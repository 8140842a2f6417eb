import { forecastScoreOf, isExcusable } from "../../contract/counting.js";
import type { Answer, Sweep, SweepPart, SweepRun, SweepVoid, SweptMarket } from "../../contract/records.js";
import { roundTo } from "../../contract/units.js";
import { meanOrNull } from "../../record/stats/aggregate.js";
import { formatBrier, formatPercent, noFigure } from "../../text/format.js";
import { heads } from "../../text/heads.js";
import { preSeasonWord } from "../../text/status.js";
import {
  crowdAnswer,
  cutShortWords,
  firstProbabilityWords,
  forecastCount,
  missedWord,
  sweepRunName,
  sweptMarketWords,
} from "../../text/sweeps.js";
import { spread } from "../layout/fit.js";
import { bySign, dim, heading, joined, type Line, plain, strong, warn } from "../layout/line.js";
import { labelled, layOut, type Paragraph, paragraph } from "../layout/paragraph.js";
import { type Cell, type Column, numberColumn, type Table, table } from "../layout/table.js";
import { type Context, type Page, type Section, sectionOf, type Target, toneOf, whenLoaded } from "./page.js";
import { evidence, resolution, stateValue } from "./record-spans.js";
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
    sections: [runsSection(sweep, context), forecastsSection(sweep, context), scoresSection(sweep, context)],
  }));
}

function runsSection(sweep: Sweep, { status, width }: Context): Section {
  const columns: Column<SweepRun>[] = [
    { name: heads.agent, cell: (run) => toneOf(status, run.agent)(sweepRunName(run)) },
    { name: "Forecasts", align: "right", cell: (run) => answered(run, sweep), value: forecastCount },
    {
      name: heads.brier,
      cell: (run) => scoreSpans(meanScoreOf(run, sweep)),
      value: (run) => meanScoreOf(run, sweep),
    },
    {
      name: heads.cost,
      value: ({ usage }) => usage.costUsd,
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
  const agents = sweep.runs.map(
    (run, index): Column<Question> => ({
      title: sweepRunName(run),
      align: "right",
      shrinksTo: 6,
      cell: ({ answers }) => firstProbability(answers[index]),
      value: ({ answers }) => firstValue(answers[index]),
    }),
  );
  const columns: Column<Question>[] = [
    {
      title: heads.question,
      shrinksTo: 36,
      cell: ({ market, void: voided }) => [warn(voided ? "VOID " : ""), plain(market.question)],
      value: ({ market }) => market.question,
    },
    { title: heads.chanceOf, shrinksTo: 9, cell: ({ market }) => dim(market.outcomes[0] ?? "") },
    {
      title: heads.crowd,
      align: "right",
      cell: ({ crowd }) => firstProbability(crowd),
      value: ({ crowd }) => firstValue(crowd),
    },
    ...agents,
    {
      title: heads.state,
      shrinksTo: 12,
      optional: true,
      cell: (swept) =>
        swept.resolvedBeforeSeal || swept.void
          ? warn(sweptMarketWords(swept))
          : resolution(swept.market, swept.status, context.nowMs),
      value: (swept) => stateValue(sweptMarketWords(swept), swept.market),
    },
  ];
  return questionsSection("Forecasts", table(questionsOf(sweep), columns, context.width), sweep, context);
}

/** Each forecast's Brier score, for the markets that are scored. */
function scoresSection(sweep: Sweep, context: Context): Section {
  const crowdScore = (question: Question): number | null => forecastScoreOf(question.crowd, question, sweep);
  const agents = sweep.runs.map((run, index): Column<Question> => {
    const value = (question: Question): number | null => forecastScoreOf(question.answers[index], question, sweep);
    const cell = (question: Question): Cell => {
      const [own, crowd] = [value(question), crowdScore(question)];
      return (own === null ? dim : bySign(roundTo((crowd ?? 0) - own, 3)))(formatBrier(own));
    };
    return { title: sweepRunName(run), align: "right", shrinksTo: 6, optional: true, cell, value };
  });
  const columns: Column<Question>[] = [
    { title: heads.question, shrinksTo: 24, cell: ({ market }) => market.question },
    { title: heads.winner, shrinksTo: 9, cell: ({ status }) => dim(status.result?.winner ?? "") },
    numberColumn(heads.crowd, crowdScore, formatBrier),
    ...agents,
  ];
  const scored = questionsOf(sweep).filter((question) => crowdScore(question) !== null);
  const section = questionsSection("Scores", table(scored, columns, context.width), sweep, context);
  return { ...section, scope: `${scored.length} · Brier, lower is better` };
}

function questionsOf({ markets, runs }: Sweep): Question[] {
  return markets.map((swept, index) => ({
    ...swept,
    crowd: crowdAnswer(swept.market),
    answers: runs.map((run) => run.answers[index]),
  }));
}

function questionsSection(title: string, questions: Table<Question>, sweep: Sweep, context: Context): Section {
  const detail = (question: Question): Paragraph[] => [
    paragraph(joined([strong(question.market.question), resolution(question.market, question.status, context.nowMs)])),
    ...(question.void ? [labelled("Void", question.void.reason)] : []),
    labelled(heads.crowd, inFull(question.crowd, question, sweep)),
    ...sweep.runs.map((run, index) => labelled(sweepRunName(run), inFull(question.answers[index], question, sweep))),
  ];
  return sectionOf(title, questions, {
    id: ({ market }) => `${title} ${market.conditionId}`,
    target: (question) => ({
      opens: { name: "market", conditionId: question.market.conditionId },
      marketPage: question.market.conditionId,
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

function firstValue(answer: Answer | undefined): number | undefined {
  return answer && "probabilities" in answer ? answer.probabilities[0] : undefined;
}

function meanScoreOf({ answers }: SweepRun, sweep: Sweep): number | null {
  return meanOrNull(sweep.markets.flatMap((swept, index) => forecastScoreOf(answers[index], swept, sweep) ?? []));
}

function scoreSpans(score: number | null): Line {
  return score === null ? [] : [dim(`${heads.brier} `), plain(formatBrier(score))];
}

function inFull(answer: Answer | undefined, question: Question, sweep: Sweep): Line {
  if (!answer) return [dim(noFigure)];
  if ("missed" in answer) return [warn(`${missedWord}: ${answer.missed}`)];
  const chances = answer.probabilities.map((p, index) => [
    dim(`${question.market.outcomes[index]} `),
    plain(formatPercent(p)),
  ]);
  return joined([...chances, scoreSpans(forecastScoreOf(answer, question, sweep))]);
}
