import type {
  BettingRecord,
  BettingStanding,
  ForecastStanding,
  Interval,
  Spending,
  Standings,
} from "../../contract/standings.js";
import {
  formatBrier,
  formatCount,
  formatPercent,
  formatSigned,
  formatTokens,
  formatTotalCost,
  noFigure,
} from "../../text/format.js";
import { paragraphs, phrases } from "./layout.js";
import { table } from "./table.js";

type ForecastRow = Pick<ForecastStanding, "name" | "n" | "brier" | "ci"> & Partial<ForecastStanding>;
type BettingRow = BettingRecord & Partial<BettingStanding>;

export function describeStandings(standings: Standings): string {
  return paragraphs(
    standings.rehearsal && "REHEARSAL on replayed markets. These are not results of the benchmark.",
    describeForecasts(standings),
    describeBetting(standings),
    standings.spending.length > 0 && describeSpending(standings),
  );
}

function describeForecasts({ forecasts, crowdForecast, sweeps, marketsResolved, marketsOpen }: Standings): string {
  const title = phrases(
    "Forecasts: Brier score, lower is better",
    formatCount(sweeps, "sweep"),
    `${formatCount(marketsResolved, "market")} resolved, ${marketsOpen} open`,
  );
  const rows = table<ForecastRow>(
    [...forecasts, { name: "The Crowd", ...crowdForecast }],
    [
      { head: "#", cell: ({ rank }) => rank ?? noFigure, right: true },
      { head: "Agent", cell: ({ name }) => name },
      { head: "Brier", cell: ({ brier }) => formatBrier(brier), right: true },
      { head: "Coverage", cell: describeCoverage, right: true },
      { head: "n", cell: ({ n }) => n, right: true },
      { head: "95% interval", cell: ({ ci }) => describeInterval(ci, formatBrier) },
      { head: "vs crowd", cell: ({ vsCrowd }) => (vsCrowd ? formatDifference(vsCrowd.meanDiff) : ""), right: true },
      { head: "95% interval", cell: ({ vsCrowd }) => describeInterval(vsCrowd?.ci, formatDifference) },
      { head: "Sign test", cell: ({ vsCrowd }) => (vsCrowd ? describeP(vsCrowd.signTestP) : "") },
      { head: "Verdict", cell: describeVerdict },
    ],
  );
  return `${title}\n${rows}`;
}

function describeBetting({ betting, crowdBetting, roundsCounted }: Standings): string {
  const rows = table<BettingRow>(
    [...betting, crowdBetting],
    [
      { head: "#", cell: ({ rank }) => rank ?? noFigure, right: true },
      { head: "Agent", cell: ({ name }) => name },
      { head: "Profit", cell: ({ profit }) => formatSigned(profit), right: true },
      { head: "Return", cell: ({ roi }) => (roi === undefined ? "" : `${formatSigned(roi * 100, 1)}%`), right: true },
      { head: "Played", cell: ({ played }) => played, right: true },
      { head: "Won", cell: ({ wins }) => wins, right: true },
      { head: "Lost", cell: ({ losses }) => losses, right: true },
      { head: "Pushed", cell: ({ pushes }) => pushes, right: true },
      { head: "Forfeits", cell: ({ noBets }) => noBets ?? "", right: true },
    ],
  );
  return `Betting: ${formatCount(roundsCounted, "round")} counted\n${rows}`;
}

function describeSpending({ spending }: Standings): string {
  const rows = table<Spending>(spending, [
    { head: "Agent", cell: ({ name }) => name },
    { head: "Runs", cell: ({ runs }) => runs, right: true },
    { head: "Tokens in", cell: ({ inputTokens }) => formatTokens(inputTokens), right: true },
    { head: "Tokens out", cell: ({ outputTokens }) => formatTokens(outputTokens), right: true },
    { head: "Cost", cell: formatTotalCost, right: true },
    { head: "Model switches", cell: ({ modelSwitches }) => modelSwitches, right: true },
  ]);
  return `Usage, self-checks and void rounds included\n${rows}`;
}

function describeCoverage({ coverage, lostToInfrastructure }: ForecastRow): string {
  if (coverage === undefined) return "";
  return formatPercent(coverage) + (lostToInfrastructure ? ` (${lostToInfrastructure} lost to infrastructure)` : "");
}

function describeVerdict({ vsCrowd }: ForecastRow): string {
  if (!vsCrowd) return "";
  if (vsCrowd.verdict === "inconclusive") return vsCrowd.verdict;
  return `${vsCrowd.verdict} (${vsCrowd.confirmed ? "confirmed" : "unconfirmed"})`;
}

function describeInterval(interval: Interval | null | undefined, format: (value: number) => string): string {
  return interval?.map((end) => format(end)).join(" to ") ?? "";
}

function describeP(p: number): string {
  return p < 0.001 ? "p<0.001" : `p=${p.toFixed(3)}`;
}

function formatDifference(difference: number): string {
  return formatSigned(difference, 3);
}
