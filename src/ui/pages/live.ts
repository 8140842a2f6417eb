import { picksWords } from "../../text/rounds.js";
import { truncate } from "../layout/fit.js";
import { dim, heading, joined, type Line, lineWidth, plain, spaces } from "../layout/line.js";
import { paragraph } from "../layout/paragraph.js";
import { pendingRounds } from "./bets.js";
import { overviewPage } from "./overview.js";
import type { Context, Page } from "./page.js";
import { roundState } from "./record-spans.js";

const pendingRoundWidth = 75;

export function livePage(context: Context): Page {
  if (!context.connected && context.status.engine !== "stopped") {
    const away = "The engine is not answering. This console attaches again as soon as it is back.";
    return { kind: "document", intro: [], paragraphs: [paragraph(away)] };
  }
  const plays = context.feed.plays();
  return plays.length > 0 ? { kind: "grid", plays, footnote: pendingStrip(context) } : overviewPage(context);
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
