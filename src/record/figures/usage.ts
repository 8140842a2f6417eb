// The figures of what each agent has used, and which of them each face shows.

import type { Spending } from "../../contract/standings.js";
import { formatCost, formatTokens } from "../../text/format.js";
import { heads } from "../../text/heads.js";
import { message, type Wording } from "../../text/message.js";
import type { Codec } from "../encoding/encoder.js";
import { described, nullable, since } from "../encoding/encoder.js";
import { anyNumber, count, flag, ratio, text } from "../encoding/values.js";
import { fact } from "../facts/table.js";
import { columnsOf, figure, siteFigure } from "./figure.js";

/** An older format does not say, and its release left some tokens out. */
const lowerBoundFlag = (figures: string): Codec<boolean, boolean> =>
  since(3, described(flag, `More may have been spent than ${figures}`), true);

const tokensText = (tokens: number | null, row: Spending): string => formatTokens(tokens, row.areTokensLowerBound);

function siteCost(costUsd: number | null, isLowerBound: boolean, { say, figure }: Wording): string {
  const cost = formatCost(costUsd, isLowerBound);
  return cost === formatCost(null) ? say("unknown") : figure(cost);
}

export const usageFigures = {
  agent: fact("agent", text),
  name: fact("name", text),
  runs: figure("runs", count, { head: heads.runs, text: String }),
  inputTokens: figure("input_tokens", nullable(anyNumber), { head: heads.inputTokens, text: tokensText }),
  outputTokens: figure("output_tokens", nullable(anyNumber), { head: heads.outputTokens, text: tokensText }),
  costUsd: siteFigure("cost_usd", nullable(ratio), {
    head: heads.cost,
    text: (costUsd, row: Spending) => formatCost(costUsd, row.isLowerBound),
    onSite: { head: message("Cost in all"), text: (costUsd, row, words) => siteCost(costUsd, row.isLowerBound, words) },
  }),
  runsWithUnknownCost: fact("runs_with_unknown_cost", count),
  modelSwitches: figure("model_switches", count, { head: "Model switches", text: String }),
  sweepCostUsd: siteFigure(
    "sweep_cost_usd",
    since(2, described(nullable(ratio), "The mean cost of its run in a sweep"), null),
    {
      head: "Cost per sweep",
      text: (costUsd, row: Spending) => formatCost(costUsd, row.isSweepCostLowerBound),
      onSite: {
        head: message("Cost per sweep"),
        text: (costUsd, row, words) => siteCost(costUsd, row.isSweepCostLowerBound, words),
      },
    },
  ),
  areTokensLowerBound: fact("tokens_are_lower_bound", lowerBoundFlag("input_tokens and output_tokens say")),
  isLowerBound: fact("cost_is_lower_bound", lowerBoundFlag("cost_usd says")),
  isSweepCostLowerBound: fact("sweep_cost_is_lower_bound", lowerBoundFlag("sweep_cost_usd says")),
};

export const usageColumn = columnsOf(usageFigures, (row: Spending | null) => row);

const { runs, inputTokens, outputTokens, costUsd, modelSwitches } = usageColumn;

/** What the command and the console show after an agent's name. */
export const shownUsageColumns = [runs, inputTokens, outputTokens, costUsd, modelSwitches];
