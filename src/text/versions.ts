// Cost by CLI version, in words.
import type { CostReport, MeanRun, VersionCost } from "../contract/money.js";
import { formatCost, formatTokens, noFigure } from "./format.js";
import { formatDifference } from "./standings.js";

export const versionsCaveat =
  "Exploratory: each version met other markets, so a difference may not be its doing. Below zero beats the crowd. A mean leaves out lost and void runs, and no version has the self-checks.";

/** For each upgrade of a CLI, in the rows' order: `Codex 1.4.0 → 1.5.0: a sweep's run costs $0.30, from $0.10.` */
export function upgradeFindings(versions: VersionCost[]): string[] {
  const known = versions.filter(({ cliVersion }) => cliVersion !== null);
  return known.flatMap((after, index) => {
    const before = known[index - 1];
    if (before?.agent !== after.agent || before.cliVersion === after.cliVersion) return [];
    const hasCost = (kind: "sweeps" | "rounds"): boolean =>
      before[kind].costUsd !== null && after[kind].costUsd !== null;
    const kind = (["sweeps", "rounds"] as const).find(hasCost);
    const cost = ({ costUsd, isLowerBound }: MeanRun): string => formatCost(costUsd, isLowerBound);
    const finding = kind
      ? `a ${kind === "sweeps" ? "sweep" : "round"}'s run costs ${cost(after[kind])}, from ${cost(before[kind])}`
      : "no costs to compare";
    const model = before.model === after.model ? "" : ", and its model changed too";
    return [`${after.name} ${before.cliVersion} → ${after.cliVersion}: ${finding}${model}.`];
  });
}

/** What the total has beyond the versions' play. Null if that is nothing, or if the report is not by version. */
export function outsidePlayWords({ totalUsd, isLowerBound, versions }: CostReport): string | null {
  if (!versions || totalUsd === null) return null;
  const outsideUsd = versions.reduce((left, { total }) => left - (total.costUsd ?? 0), totalUsd);
  if (outsideUsd < 0.005) return null;
  return `${formatCost(outsideUsd, isLowerBound)} of that: self-checks, \`try\` and duels' old sides`;
}

export interface VersionColumn {
  head: string;
  text(row: VersionCost): string;
  isText?: boolean;
}

const versionColumns: VersionColumn[] = [
  { head: "Agent", text: ({ name }) => name, isText: true },
  { head: "CLI", text: ({ cliVersion }) => cliVersion ?? noFigure, isText: true },
];

function meanRunColumns(kind: "sweeps" | "rounds"): VersionColumn[] {
  const column = (head: string, text: (run: MeanRun) => string): VersionColumn => ({
    head,
    text: (row) => (row[kind].runs === 0 ? noFigure : text(row[kind])),
  });
  return [
    { head: "Runs", text: (row) => String(row[kind].runs) },
    column("Cost", ({ costUsd, isLowerBound }) => formatCost(costUsd, isLowerBound)),
    column("Tokens in", ({ inputTokens, areTokensLowerBound }) => formatTokens(inputTokens, areTokensLowerBound)),
    column("Out", ({ outputTokens, areTokensLowerBound }) => formatTokens(outputTokens, areTokensLowerBound)),
  ];
}

/** Three tables with the same rows, each of which fits in 80 columns. */
export const versionTables: { title: string; columns: VersionColumn[] }[] = [
  {
    title: "CLI versions",
    columns: [
      ...versionColumns,
      { head: "Model", text: ({ model }) => model, isText: true },
      { head: "From", text: ({ firstDate }) => firstDate, isText: true },
      { head: "To", text: ({ lastDate }) => lastDate, isText: true },
      { head: "Spent", text: ({ total }) => formatCost(total.costUsd, total.isLowerBound) },
    ],
  },
  {
    title: "The mean run in a sweep",
    columns: [
      ...versionColumns,
      ...meanRunColumns("sweeps"),
      { head: "Missed", text: ({ sweeps: { missed, asked } }) => `${missed}/${asked}` },
      { head: "vs crowd", text: ({ vsCrowd }) => (vsCrowd ? formatDifference(vsCrowd.meanDiff) : noFigure) },
      { head: "Scored", text: ({ vsCrowd }) => String(vsCrowd?.n ?? 0) },
    ],
  },
  {
    title: "The mean run in a round",
    columns: [
      ...versionColumns,
      ...meanRunColumns("rounds"),
      { head: "Forfeits", text: ({ rounds }) => String(rounds.forfeits) },
    ],
  },
];
