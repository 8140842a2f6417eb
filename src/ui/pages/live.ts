import type { RosterEntry } from "../../contract/contestant.js";
import type { SelfCheck } from "../../contract/status.js";
import { heads } from "../../text/heads.js";
import { phrases } from "../../text/phrases.js";
import { picksWords } from "../../text/rounds.js";
import { selfCheckResultWords, selfCheckTimesWords, selfCheckWord, upcomingWords } from "../../text/status.js";
import { truncate } from "../layout/fit.js";
import { bad, dim, good, heading, joined, type Line, lineWidth, plain, spaces, strong } from "../layout/line.js";
import { labelled, layOut, type Paragraph, paragraph } from "../layout/paragraph.js";
import { type Column, tableLines } from "../layout/table.js";
import { pendingRounds, roundsSection } from "./bets.js";
import { incidentsSection } from "./incidents.js";
import { type Context, type Page, toneOf } from "./page.js";
import { roundState } from "./record-spans.js";

const latestRounds = 30;
const pendingRoundWidth = 75;
/** A window this tall has room for the roster as well. */
const rosterFromHeight = 30;

export function livePage(context: Context): Page {
  if (!context.connected && context.status.engine !== "stopped") {
    const away = "The engine is not answering. This console attaches again as soon as it is back.";
    return { kind: "document", intro: [], paragraphs: [paragraph(away)] };
  }
  const plays = context.feed.plays();
  return plays.length > 0 ? { kind: "grid", plays, footnote: pendingStrip(context) } : idlePage(context);
}

/** One line of the pending rounds whose markets close soonest, as many as fit. */
function pendingStrip(context: Context): Line {
  const waiting = (pendingRounds(context) ?? []).filter(({ state }) => state !== "running");
  if (waiting.length === 0) return [];
  const lead = [heading(`Pending ${waiting.length}`), spaces(2)];
  const separator = dim("  │  ");
  const soonest = waiting
    .toSorted((a, b) => a.market.closesAtMs - b.market.closesAtMs)
    .slice(0, Math.floor(context.width / pendingRoundWidth));
  const share =
    Math.floor((context.width - lineWidth(lead) + separator.text.length) / soonest.length) - separator.text.length;
  const rounds = soonest.map((round) => {
    const market = [dim(`#${round.id} `), plain(round.market.question)];
    const state = [spaces(2), roundState(round, context.nowMs)];
    const room = share - lineWidth(state);
    const picked = truncate([dim(`  ${picksWords(round)}`)], Math.max(room - lineWidth(market), Math.floor(room / 3)));
    return [...truncate(market, room - lineWidth(picked)), ...picked, ...state];
  });
  return [...lead, ...joined(rounds, separator)];
}

function idlePage(context: Context): Page {
  const { status, nowMs, width, height } = context;
  const rounds = context.queries.read("rounds", { limit: latestRounds }).value ?? [];
  const outlook = status.finished
    ? [paragraph([strong("The rehearsal is over."), dim(" Standings has the result.")])]
    : [
        paragraph(strong("Nothing is running.")),
        labelled(heads.nextRound, upcomingWords(status.nextRound, nowMs)),
        labelled(heads.nextSweep, upcomingWords(status.nextSweep, nowMs)),
        ...health(status.selfCheck, nowMs),
      ];
  const roster = height >= rosterFromHeight ? [...rosterLines(context), []] : [];
  return {
    kind: "list",
    intro: [...layOut(outlook, width), [], ...roster],
    sections: [
      incidentsSection("Needs you", status.openIncidents, context),
      roundsSection("Latest rounds", rounds.slice(0, latestRounds), context),
    ],
  };
}

function health(selfCheck: SelfCheck | null, nowMs: number): Paragraph[] {
  if (!selfCheck) return [labelled(heads.selfCheck, dim(phrases(selfCheckWord(null), "runs before the next play")))];
  const result = (selfCheck.ok ? good : bad)(selfCheckResultWords(selfCheck));
  return [
    labelled(heads.selfCheck, joined([result, dim(selfCheckTimesWords(selfCheck, nowMs))])),
    ...selfCheck.checks
      .filter((check) => !check.ok)
      .map(({ name, detail, remedy }) => labelled(`  ${name}`, joined([bad(detail), plain(remedy ?? "")]))),
  ];
}

function rosterLines({ status, width }: Context): Line[] {
  const columns: Column<RosterEntry>[] = [
    { title: "Contestant", cell: ({ key, name }) => toneOf(status, key)(name) },
    { title: "Model", shrinksTo: 20, cell: ({ modelName }) => modelName },
    { title: "CLI", cell: ({ cli }) => dim(cli) },
    { title: "Reasoning", cell: ({ reasoning }) => dim(reasoning ?? "") },
  ];
  return tableLines(status.roster, columns, width);
}
