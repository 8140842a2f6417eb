// The incidents of a round, a sweep, a run or a result, for readers.
import type { ReactNode } from "react";
import * as z from "zod";
import type { Params } from "../../contract/coded.js";
import type { CodedBy } from "../../record/codes/code-table.js";
import type { playIncidentCodes } from "../../record/codes/play-incidents.js";
import { type Message, message } from "../../text/message.js";
import { asWritten } from "../components/page.js";
import { runAt } from "../data/transcript-runs.js";
import type { Words } from "../language/words.js";
import {
  profitPoints,
  profitsParam,
  roundAccountParam,
  roundEffect,
  sweepAccountParam,
  sweepEffect,
} from "./effects.js";
import { countParam, dateParam, keyParam, type News, news, type Readings, reading, timeParam } from "./reading.js";
import { lostRunParam, lostRunSentences, readVoid, reasonSentence } from "./voids.js";

const roundChoice = { round_id: countParam, reason: z.string(), ...roundAccountParam.shape };
const sweepChoice = z.object({
  date: dateParam,
  market_id: z.string().nullable(),
  name: z.string().nullable(),
  reason: z.string(),
  ...sweepAccountParam.shape,
});
const resultParam = z.object({
  state: z.enum(["won", "split", "cancelled", "undecided"]),
  winner: z.string().nullable(),
  resolved_at_ms: timeParam.nullable(),
});

const countsForNobody = message("It counts for nobody.");
const countsAgain = message("It counts again, unless another void covers it.");

type Parts = Record<"sweep" | "market" | "run", [title: Message, outcome: Message]>;

const voidedParts: Parts = {
  sweep: [message("The operator voided the sweep of {date}"), countsForNobody],
  market: [message("The operator voided a question in the sweep of {date}"), countsForNobody],
  run: [
    message("The operator excused {name} in the sweep of {date}"),
    message("The questions that it missed count as lost to a fault. The forecasts that it gave still count."),
  ],
};

const restoredParts: Parts = {
  sweep: [message("The operator took back the void of the sweep of {date}"), countsAgain],
  market: [message("The operator took back the void of a question in the sweep of {date}"), countsAgain],
  run: [
    message("The operator took back the excuse for {name} in the sweep of {date}"),
    message("The questions that it missed count against it again."),
  ],
};

const whyMissed = {
  paused: message("Play was paused."),
  budget: message("The operator’s budget did not allow it."),
  engine: message("The benchmark was not running, or could not start a sweep."),
};

export const playIncidentReadings: Readings<CodedBy<typeof playIncidentCodes>, News> = {
  round_void: reading(
    { round_id: countParam, void_code: z.string(), void_params: z.record(z.string(), z.unknown()) },
    ({ round_id: id, void_code, void_params }, words) => {
      const { say } = words;
      const why = readVoid({ code: void_code, params: void_params as Params }, words);
      if (why === null) return null;
      return news(say("Round {id} is void", { id }), [
        why,
        void_params.self_reported === true
          ? say("The round is not scored, and that agent counts as not having bet in it.")
          : say("The round counts for nobody."),
      ]);
    },
  ),
  round_voided_by_operator: reading(roundChoice, (choice, words) => {
    const { sentences, points } = roundEffect(choice, words);
    const title = words.say("The operator voided round {id}", { id: choice.round_id });
    return news(title, [words.say(countsForNobody), ...sentences, reasonSentence(choice.reason, words)], points);
  }),
  round_void_reversed: reading(roundChoice, (choice, words) => {
    const { sentences, points } = roundEffect(choice, words);
    const title = words.say("The operator took back the void of round {id}", { id: choice.round_id });
    const outcome = words.say("The round stands as it was played.");
    return news(title, [outcome, ...sentences, reasonSentence(choice.reason, words)], points);
  }),
  sweep_voided_by_operator: reading(sweepChoice.shape, (choice, words) => sweepChoiceNews(choice, voidedParts, words)),
  sweep_void_reversed: reading(sweepChoice.shape, (choice, words) => sweepChoiceNews(choice, restoredParts, words)),
  sweep_runs_lost: reading({ date: dateParam, runs: z.array(lostRunParam) }, ({ date, runs }, words) =>
    news(words.say("Forecasts of {date} were lost to a fault", { date: words.longDate(date) }), [
      ...runs.map((run) => lostRunSentences(run, words)),
      runs.some((run) => run.self_reported)
        ? words.say("A loss that rests on an agent’s own report lowers the share that it answered. No other loss does.")
        : words.say("The lost forecasts count against nobody."),
    ]),
  ),
  sweep_discarded: reading({ date: dateParam }, ({ date }, { say, longDate }) =>
    news(say("The sweep of {date} was interrupted", { date: longDate(date) }), [
      say("The benchmark stopped before anyone had answered. Such a sweep may start again once, on fresh prices."),
    ]),
  ),
  sweep_sealed_late: reading({ date: dateParam, minutes: countParam }, ({ date, minutes }, { say, longDate }) =>
    news(say("The sweep of {date} was sealed late", { date: longDate(date) }), [
      say(
        "It was sealed {minutes, plural, one {# minute} other {# minutes}} after its start, because the benchmark stopped or its clock moved.",
        { minutes },
      ),
      say("No agent had more time. A market that had its result by then is not scored."),
    ]),
  ),
  sweep_without_end_prices: reading({ date: dateParam, late: z.boolean() }, ({ date, late }, { say, longDate }) =>
    news(say("The prices at the end of the sweep of {date} are missing", { date: longDate(date) }), [
      late ? say("The benchmark restarted too late to read them.") : say("The exchange did not answer."),
      say("For this day, the strict reading cannot tell whether an agent copied a later price."),
    ]),
  ),
  sweep_without_markets: reading({ date: dateParam }, ({ date }, { say, longDate }) =>
    news(say("No question was found for the sweep of {date}", { date: longDate(date) }), [
      say("No new market met the rules. The sweep runs later that day if one appears."),
    ]),
  ),
  sweeps_missed: reading(
    { days: countParam, from: dateParam, to: dateParam, why: keyParam(whyMissed) },
    ({ days, from, to, why }, { say, longDate }) =>
      news(
        days === 1
          ? say("No sweep on {date}", { date: longDate(from) })
          : say("No sweep on {days, plural, one {# day} other {# days}} from {first} to {last}", {
              days,
              first: longDate(from),
              last: longDate(to),
            }),
        [say(whyMissed[why]), say("A missed day is not made up, and counts against nobody.")],
      ),
  ),
  result_corrected: reading(
    { market_id: z.string(), question: z.string(), from: resultParam, to: resultParam, profits: profitsParam },
    ({ question, from, to, profits }, words) => {
      const { say, rich } = words;
      const isOnlyRedated = from.state === to.state && from.winner === to.winner;
      return news(
        say("The exchange corrected the result of a question"),
        [
          questionSentence(question, words),
          say("Every score uses the new result, and the old one stays in the record."),
        ],
        [
          rich("Result: {before} → {after}", {
            before: resultWords(from, isOnlyRedated, words),
            after: resultWords(to, isOnlyRedated, words),
          }),
          ...profitPoints(profits, words),
        ],
      );
    },
  ),
  transcript_withdrawn: reading({ path: z.string(), reason: z.string() }, ({ path, reason }, words) =>
    news(words.say("The operator withdrew a transcript"), [
      withdrawalSentence(path, words),
      reasonSentence(reason, words),
    ]),
  ),
};

export function questionSentence(question: string, words: Words): ReactNode {
  return words.rich("The question: “{question}”", { question: asWritten(question, words) });
}

function withdrawalSentence(path: string, words: Words): ReactNode {
  const { rich, longDate } = words;
  const run = runAt(path);
  if (!run) return rich("The site no longer carries {file}. No score changes.", { file: asWritten(path, words) });
  const agent = asWritten(run.agent, words);
  return run.sweepDate === null
    ? rich("The site no longer carries the transcript of {agent} in round {id}. No score changes.", {
        agent,
        id: run.roundId,
      })
    : rich("The site no longer carries the transcript of {agent} in the sweep of {date}. No score changes.", {
        agent,
        date: longDate(run.sweepDate),
      });
}

function sweepChoiceNews(choice: z.infer<typeof sweepChoice>, parts: Parts, words: Words): News {
  const { date, market_id, name, reason } = choice;
  const [title, outcome] = market_id !== null ? parts.market : name !== null ? parts.run : parts.sweep;
  const { sentences, points } = sweepEffect(choice, words);
  return news(
    words.rich(title, { date: words.longDate(date), name }),
    [words.say(outcome), ...sentences, reasonSentence(reason, words)],
    points,
  );
}

function resultWords(result: z.infer<typeof resultParam>, isDated: boolean, words: Words): ReactNode {
  const { say, rich, moment } = words;
  const { state, winner, resolved_at_ms: atMs } = result;
  const states = { won: "", split: say("Split 50/50"), cancelled: say("Cancelled"), undecided: say("Awaiting result") };
  const outcome = winner === null ? states[state] : asWritten(winner, words);
  return isDated && atMs !== null ? rich("{outcome} ({moment})", { outcome, moment: moment(atMs) }) : outcome;
}
