import { z } from "zod";

/** A detail that an event can do without. A CLI that drops or changes it costs that detail, not the event. */
export function optional<Value>(schema: z.ZodType<Value>): z.ZodType<Value | null> {
  return schema.nullable().catch(null);
}

export const optionalText = optional(z.string());
export const optionalCount = optional(z.int().nonnegative());
export const optionalAmount = optional(z.number().nonnegative());
export const modelName = z.string().min(1).max(120);

/** A tool's arguments, by name. */
export const toolInput = z.record(z.string(), z.unknown()).catch({});
