// The figures of the betting table, and which of them each face shows.

import * as z from "zod";
import type { BettingRecord, BettingStanding } from "../../contract/standings.js";
import { formatGrouped, formatSigned } from "../../text/format.js";
import { heads } from "../../text/heads.js";
import { message } from "../../text/message.js";
import { formatRank, formatRoi } from "../../text/standings.js";
import { nullable, plain, since } from "../encoding/encoder.js";
import { count, flag, moneyTotal, profitSeries, ratio, text } from "../encoding/values.js";
import type { FactsOf } from "../facts/table.js";
import { fact } from "../facts/table.js";
import { columnsOf, figure, siteFigure } from "./figure.js";

/** The Crowd has these too, and so has each model and category. */
export const tallyFigures = {
  played: figure("played", count, { head: "Played", text: String }),
  wins: siteFigure("wins", count, {
    head: "Won",
    text: String,
    onSite: {
      head: message("Won"),
      text: (wins, { played }: BettingRecord, { say }) => say("{wins, number} of {played, number}", { wins, played }),
    },
  }),
  losses: figure("losses", count, { head: "Lost", text: String }),
  winRate: fact("win_rate", ratio),
  profit: siteFigure("net_pnl", moneyTotal, {
    head: heads.profit,
    text: (profit) => formatSigned(profit),
    onSite: { head: message("Profit"), text: (profit, _, words) => words.figure(formatSigned(profit)) },
  }),
  pushes: figure("pushes", count, { head: "Pushed", text: String }),
};

export const crowdBettingFigures = {
  name: fact("name", text),
  ...tallyFigures,
  profitSeries: fact("series", profitSeries),
};

export const bettingFigures = {
  agent: fact("agent", text),
  name: fact("name", text),
  color: fact("color", text),
  ...tallyFigures,
  noBets: siteFigure("no_bets", count, {
    head: "Forfeits",
    text: String,
    onSite: { head: message("Forfeits"), text: (count, _, words) => words.figure(formatGrouped(count)) },
  }),
  staked: fact("staked", moneyTotal),
  roi: siteFigure("roi", ratio, {
    head: "ROI",
    text: formatRoi,
    onSite: {
      head: message("Return"),
      text: (_, row: BettingStanding, words) => words.figure(formatRoi(finerRoiOf(row))),
    },
  }),
  averageEntry: fact("avg_entry", nullable(ratio)),
  confidenceBrier: fact("brier", nullable(ratio)),
  streak: fact("streak", plain(z.int())),
  rank: siteFigure("rank", count, {
    head: heads.rank,
    text: (rank, { ranked }: BettingStanding) => formatRank(ranked ? rank : null),
    onSite: { head: message("Place"), text: (rank, { ranked }) => formatRank(ranked ? rank : null) },
  }),
  beatCrowd: fact("beat_crowd", count),
  ranked: fact("ranked", since(2, flag, true)),
};

/** A published return of 0.1235 could be 12.3% or 12.4%. The profit and the stake say which. */
function finerRoiOf({ roi, profit, staked }: BettingStanding): number {
  const halfStep = 0.00005;
  return staked > 0 ? Math.min(roi + halfStep, Math.max(roi - halfStep, profit / staked)) : roi;
}

export type BettingFigures = FactsOf<typeof bettingFigures>;

/** A row of the betting table: an agent's or the Crowd's. */
export type BettingLine = Partial<BettingFigures> & { name: string; profit: number };

export const bettingColumn = columnsOf(bettingFigures, (row: BettingLine) => row);

const { profit, roi, played, wins, losses, pushes, noBets } = bettingColumn;

/** What each face shows after an agent's name and rank. */
export const shownBettingColumns = {
  command: [profit, roi, played, wins, losses, pushes, noBets],
  console: [profit, played, wins, losses, pushes],
  wideConsole: [noBets, roi],
  site: [profit, roi, wins],
};
