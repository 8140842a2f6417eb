import * as z from "zod";

/** An optional field. If a CLI drops it or changes its type, it reads as null and the rest of the event is kept. */
export function optional<Value>(schema: z.ZodType<Value>): z.ZodType<Value | null> {
  return schema.nullable().catch(null);
}

export const optionalText = optional(z.string());
export const optionalCount = optional(z.int().nonnegative());
export const optionalAmount = optional(z.number().nonnegative());
export const modelName = z.string().min(1).max(120);
/** For a name from a file that the agent can write. */
export const plainModelName = z.string().regex(/^[\w.:/-]{1,120}$/);

/** The bound is far above any real count, and keeps every sum of counts an exact integer. */
export const tokenCount = z.int().nonnegative().max(1e10);
export const optionalTokens = tokenCount.catch(0);

export const toolNames = optional(z.array(z.string()));

/** A tool's arguments, by name. */
export const toolInput = z.record(z.string(), z.unknown()).catch({});
