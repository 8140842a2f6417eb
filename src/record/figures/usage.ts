// The figures of what each agent has used, and which of them each face shows.

import type { Spending } from "../../contract/standings.js";
import { formatCost, formatTokens, formatTotalCost } from "../../text/format.js";
import { heads } from "../../text/heads.js";
import { described, nullable, since } from "../encoding/encoder.js";
import { anyNumber, count, ratio, text } from "../encoding/values.js";
import { fact } from "../facts/table.js";
import { columnsOf, figure } from "./figure.js";

export const usageFigures = {
  agent: fact("agent", text),
  name: fact("name", text),
  runs: figure("runs", count, { head: heads.runs, text: String }),
  inputTokens: figure("input_tokens", nullable(anyNumber), { head: heads.inputTokens, text: formatTokens }),
  outputTokens: figure("output_tokens", nullable(anyNumber), { head: heads.outputTokens, text: formatTokens }),
  costUsd: figure("cost_usd", nullable(ratio), {
    head: heads.cost,
    text: (_, row: Spending) => formatTotalCost(row),
    onSite: { head: "Cost in all" },
  }),
  runsWithUnknownCost: fact("runs_with_unknown_cost", count),
  modelSwitches: figure("model_switches", count, { head: "Model switches", text: String }),
  sweepCostUsd: figure(
    "sweep_cost_usd",
    since(2, described(nullable(ratio), "The mean cost of its run in a sweep"), null),
    {
      head: "Cost per sweep",
      text: formatCost,
    },
  ),
};

export const usageColumn = columnsOf(usageFigures, (row: Spending | null) => row);

const { runs, inputTokens, outputTokens, costUsd, modelSwitches } = usageColumn;

/** What the command and the console show after an agent's name. */
export const shownUsageColumns = [runs, inputTokens, outputTokens, costUsd, modelSwitches];
