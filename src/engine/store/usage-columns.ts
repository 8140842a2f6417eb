// How `runs` and `other_usage` both keep a usage.
import type { Usage } from "../../contract/agent.js";

export interface UsageRow {
  input_tokens: number | null;
  output_tokens: number | null;
  cost_usd: number | null;
  /** Its other fields, as a JSON object. */
  usage_details: string | null;
}

export const usageColumns = "input_tokens, output_tokens, cost_usd, usage_details";
export const usageParameters = "CAST(? AS INTEGER), CAST(? AS INTEGER), ?, ?";

export function usageValuesOf({ inputTokens, outputTokens, costUsd, ...rest }: Usage): (number | string | null)[] {
  const details = Object.entries(rest).filter(([, value]) => value);
  return [inputTokens, outputTokens, costUsd, details.length > 0 ? JSON.stringify(Object.fromEntries(details)) : null];
}

export function usageOf(row: UsageRow): Usage {
  const usage = { inputTokens: row.input_tokens, outputTokens: row.output_tokens, costUsd: row.cost_usd };
  return row.usage_details === null ? usage : { ...usage, ...JSON.parse(row.usage_details) };
}
