import type { CostQuery, CostReport } from "../../contract/money.js";
import type { Status } from "../../contract/status.js";
import { capitalised, formatTokens, formatTotalCost } from "../../text/format.js";
import { heads } from "../../text/heads.js";
import { budgetWords, dailyPlanWords, dueWords } from "../../text/money.js";
import { facts, paragraphs } from "./layout.js";
import { table } from "./table.js";

export function describeCost(report: CostReport, { since, by = "agent" }: CostQuery): string {
  const { rows, totalUsd, runsWithUnknownCost, projectedMonthUsd } = report;
  const total = rows.length === 0 ? "nothing has run" : formatTotalCost({ costUsd: totalUsd, runsWithUnknownCost });
  return paragraphs(
    rows.length > 0 &&
      table<CostReport["rows"][number]>(rows, [
        { head: capitalised(by), cell: ({ key }) => key },
        { head: heads.runs, cell: ({ runs }) => runs, right: true },
        { head: heads.inputTokens, cell: ({ inputTokens }) => formatTokens(inputTokens), right: true },
        { head: heads.outputTokens, cell: ({ outputTokens }) => formatTokens(outputTokens), right: true },
        { head: heads.cost, cell: formatTotalCost, right: true },
      ]),
    facts([
      [since ? `Since ${since}` : "In all", total],
      [
        "With no cost",
        runsWithUnknownCost > 0 &&
          `${runsWithUnknownCost} of the runs. Each gave no tokens either, or its contestant has no \`price\`.`,
      ],
      [
        "This month",
        projectedMonthUsd === null
          ? "unknown"
          : `heading for ${formatTotalCost({ costUsd: projectedMonthUsd, runsWithUnknownCost })}`,
      ],
    ]),
  );
}

/** How much play there is in a day, and what caps it. */
export function describePlan({ plan, budget, warnings }: Status): string {
  const isFree = plan.dayUsd === null && plan.unknownFor.length === 0;
  const cap =
    budget.length > 0 ? `Budget: ${budgetWords(budget)}.` : "Nothing caps that: set [budget] in pitboss.toml.";
  return [
    dailyPlanWords(plan),
    ...(isFree ? [] : [cap]),
    ...warnings.map(({ title, detail }) => `Warning: ${title}. ${detail}`),
  ].join("\n");
}

export function describeResumed(status: Status): string {
  const start = status.engine === "running" ? "" : " Play begins when `pitboss` or `pitboss run` starts the engine.";
  return `Resumed.${start}\n${dueWords(status)}\n${describePlan(status)}`;
}
