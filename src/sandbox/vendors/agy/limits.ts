import * as z from "zod";
import type { UsageLimit } from "../../../contract/agent.js";
import { parseObject } from "../../../text/json.js";
import { optionalText } from "../shared/streams/fields.js";
import { usageLimitOf } from "../shared/streams/limits.js";

const mostLimits = 8;

const bucketSchema = z.object({ window: z.string(), remaining_fraction: z.number(), reset_time: optionalText });
const replySchema = z.object({
  command: z.object({ data: z.object({ groups: z.array(z.object({ buckets: z.array(bucketSchema) })) }) }),
});

/** Reads the reply to `/usage`. Each group of models has its own buckets, and the fullest of each window is kept. */
export function readAgyLimits(lines: string[]): UsageLimit[] {
  const groups = replySchema.safeParse(parseObject(lines.join("\n"))).data?.command.data.groups ?? [];
  const limits = groups
    .flatMap(({ buckets }) => buckets)
    .map(({ window, remaining_fraction, reset_time }) =>
      usageLimitOf(window, 1 - remaining_fraction, Date.parse(reset_time ?? "")),
    )
    .sort((left, right) => left.usedShare - right.usedShare);
  return [...new Map(limits.map((limit) => [limit.window, limit])).values()].slice(0, mostLimits);
}
