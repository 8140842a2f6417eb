import type { CostQuery, CostReport, VersionCost } from "../../contract/money.js";
import type { Status } from "../../contract/status.js";
import { capitalised, formatCost, formatCount, formatTokens } from "../../text/format.js";
import { heads } from "../../text/heads.js";
import { budgetWords, dailyPlanWords, dueWords, hasOnlyBaselines, projectionWords } from "../../text/money.js";
import { phrases } from "../../text/phrases.js";
import { outsidePlayWords, upgradeFindings, versionsCaveat, versionTables } from "../../text/versions.js";
import { facts, paragraphs } from "./layout.js";
import { table } from "./table.js";
import { wrapped, wrappedLines } from "./wrapped.js";

export function describeCost(report: CostReport, { since, by = "agent" }: CostQuery): string {
  const { rows, totalUsd, isLowerBound, runsWithUnknownCost, runsWithoutTokens } = report;
  const total = rows.length === 0 ? "nothing has run" : formatCost(totalUsd, isLowerBound);
  const runsWithoutPrice = runsWithUnknownCost - runsWithoutTokens;
  const withNoCost = phrases(
    runsWithoutTokens > 0 && `${formatCount(runsWithoutTokens, "run")} reported no tokens`,
    runsWithoutPrice > 0 &&
      `${formatCount(runsWithoutPrice, "run")} had tokens, and no \`price\` that gives them a cost`,
  );
  return paragraphs(
    describeVersions(report.versions ?? []),
    rows.length > 0 &&
      table<CostReport["rows"][number]>(rows, [
        { head: capitalised(by === "version" ? "agent" : by), cell: ({ key }) => key },
        { head: heads.runs, cell: ({ runs }) => runs, right: true },
        { head: heads.inputTokens, cell: (row) => formatTokens(row.inputTokens, row.areTokensLowerBound), right: true },
        {
          head: heads.outputTokens,
          cell: (row) => formatTokens(row.outputTokens, row.areTokensLowerBound),
          right: true,
        },
        { head: heads.cost, cell: (row) => formatCost(row.costUsd, row.isLowerBound), right: true },
      ]),
    facts([
      [since ? `Since ${since}` : "In all", total],
      ["Outside play", outsidePlayWords(report)],
      ["With no cost", withNoCost !== "" && withNoCost],
      ["This month", projectionWords(report) ?? "too little is known to project"],
    ]),
  );
}

function describeVersions(versions: VersionCost[]): string {
  if (versions.length === 0) return "";
  const tables = versionTables.map(({ title, columns }) => {
    const drawn = columns.map(({ head, text, isText }) => ({ head, cell: text, right: !isText }));
    return `${title}\n${table(versions, drawn)}`;
  });
  return paragraphs(...tables, wrappedLines(...upgradeFindings(versions)), wrapped(versionsCaveat));
}

/** How much play there is in a day, and what caps it. */
export function describePlan(status: Status): string {
  const { budget, warnings } = status;
  const cap =
    budget.length > 0 ? `Budget: ${budgetWords(budget)}.` : "Nothing caps that: set [budget] in pitboss.toml.";
  return [
    dailyPlanWords(status),
    ...(hasOnlyBaselines(status) ? [] : [cap]),
    ...warnings.filter(({ acknowledged }) => !acknowledged).map(({ title, detail }) => `Warning: ${title}. ${detail}`),
  ].join("\n");
}

export function describeResumed(status: Status): string {
  const start = status.engine === "running" ? "" : " Play begins when `pitboss` or `pitboss run` starts the engine.";
  return `Resumed.${start}\n${dueWords(status)}\n${describePlan(status)}`;
}
