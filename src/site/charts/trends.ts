// The site's trends, each described once for its page and its file.

import type { Series } from "../../contract/standings.js";
import { formatSigned } from "../../text/format.js";
import { message } from "../../text/message.js";
import type { Match } from "../data/standings.js";
import type { Words } from "../language/words.js";
import { agentPath, chartPath } from "../paths.js";
import { shortened } from "./fit-text.js";
import type { TrendChart } from "./trend.js";

export type ChartedAgent = Record<"key" | "name" | "color", string>;

export const trendPath = {
  gap: (key: string): string => chartPath(agentPath(key), "gap"),
  profit: (key: string): string => chartPath(agentPath(key), "profit"),
  pair: (pagePath: string): string => chartPath(pagePath, "gap"),
};

/** A name inside a plot leaves room for its words on a phone. */
const mostNameEms = 11;

export const crowdGapGuide = message(
  "Its Brier score, which is a forecast’s error, minus the crowd’s, over all questions up to that day.",
);

export function crowdGapTrend(
  { say, gap }: Words,
  { contestant: { key, name, color }, gapTrend }: { contestant: ChartedAgent; gapTrend: Series },
): TrendChart {
  return {
    label: say("The gap between {name} and the crowd", { name }),
    file: trendPath.gap(key),
    series: gapTrend,
    color,
    valueName: say("Gap"),
    zero: say("crowd"),
    sides: [say("worse"), say("better")],
    format: gap,
  };
}

export function pairTrend(
  { say, gap }: Words,
  { names: [first, second], entrants: [{ color }], path }: Match,
  series: Series,
): TrendChart {
  const ahead = (name: string): string => say("{name} ahead", { name: shortened(name, mostNameEms) });
  return {
    label: say("The gap between {first} and {second}", { first, second }),
    file: trendPath.pair(path),
    series,
    color,
    valueName: say("Gap"),
    zero: say("level"),
    sides: [ahead(second), ahead(first)],
    format: gap,
  };
}

export function profitTrend({ say, figure }: Words, { key, name, color }: ChartedAgent, series: Series): TrendChart {
  return {
    label: say("The profit of {name}", { name }),
    file: trendPath.profit(key),
    series,
    color,
    valueName: say("Profit"),
    zero: "0",
    format: (profit) => figure(formatSigned(profit)),
  };
}
