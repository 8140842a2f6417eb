import * as z from "zod";
import type { Usage } from "../../../../contract/agent.js";

/** An optional field. If a CLI drops it or changes its type, it reads as null and the rest of the event is kept. */
export function optional<Value>(schema: z.ZodType<Value>): z.ZodType<Value | null> {
  return schema.nullable().catch(null);
}

export const optionalText = optional(z.string());
export const optionalCount = optional(z.int().nonnegative());
export const optionalAmount = optional(z.number().nonnegative());
export const modelName = z.string().min(1).max(120);

export function tokenUsage(inputTokens: number | null, outputTokens: number | null, cached?: number | null): Usage {
  return { inputTokens, outputTokens, costUsd: null, ...(cached ? { cachedInputTokens: cached } : {}) };
}

/** A tool's arguments, by name. */
export const toolInput = z.record(z.string(), z.unknown()).catch({});
