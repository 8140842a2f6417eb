import { closeSync, constants, type Dirent, fstatSync, opendirSync, openSync, readSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import type { UsageLimit } from "../../../contract/agent.js";
import { minuteMs, secondMs } from "../../../contract/units.js";
import { parseObject } from "../../../text/json.js";
import { optional, optionalAmount, optionalCount, tokenUsage } from "../shared/streams/fields.js";
import { usageLimitOf, windowWords } from "../shared/streams/limits.js";

const tailBytes = 1024 * 1024;
const maxEntriesSearched = 200;

export const codexTokensSchema = z
  .object({
    input_tokens: z.int().nonnegative(),
    output_tokens: z.int().nonnegative(),
    cached_input_tokens: optionalCount,
  })
  .transform((tokens) => tokenUsage(tokens.input_tokens, tokens.output_tokens, tokens.cached_input_tokens));

const recordSchema = z.object({
  type: z.literal("token_usage_record"),
  payload: z.object({ model: z.string().regex(/^[\w.:/-]{1,120}$/), thread_token_usage: codexTokensSchema }),
});

const windowSchema = optional(
  z.object({ used_percent: z.number(), window_minutes: z.int().positive(), resets_at: optionalAmount }),
);

const limitsSchema = z.object({
  payload: z.object({
    type: z.literal("token_count"),
    rate_limits: z.object({ primary: windowSchema, secondary: windowSchema }),
  }),
});

interface Session {
  record: z.infer<typeof recordSchema>["payload"] | null;
  limits: UsageLimit[];
}

/**
 * The model, the tokens so far and the plan's limits, which Codex writes only to its session file. The agent could have
 * put anything in that folder, so links and special files are passed over and the work is bounded.
 */
export function readCodexSession(sessionsDir: string, threadId: string): Session | null {
  try {
    const file = findFile(sessionsDir, `-${threadId}.jsonl`);
    const lines = file ? tailOf(file) : [];
    const lastWith = (word: string): unknown =>
      parseObject(lines.findLast((text) => text.includes(word) && text.endsWith("}")) ?? "");
    const windows = limitsSchema.safeParse(lastWith('"used_percent"')).data?.payload.rate_limits;
    return {
      record: recordSchema.safeParse(lastWith('"token_usage_record"')).data?.payload ?? null,
      limits: [windows?.primary, windows?.secondary].flatMap((window) => (window ? limitOf(window) : [])),
    };
  } catch {
    return null;
  }
}

function limitOf({ used_percent, window_minutes, resets_at }: NonNullable<z.infer<typeof windowSchema>>): UsageLimit {
  return usageLimitOf(windowWords(window_minutes * minuteMs), used_percent / 100, resets_at && resets_at * secondMs);
}

function findFile(root: string, suffix: string): string | null {
  const dirs = [root];
  let entriesLeft = maxEntriesSearched;
  for (const dir of dirs) {
    for (const entry of firstEntries(dir, entriesLeft)) {
      entriesLeft -= 1;
      if (entry.isFile() && entry.name.endsWith(suffix)) return join(dir, entry.name);
      if (entry.isDirectory()) dirs.push(join(dir, entry.name));
    }
  }
  return null;
}

function* firstEntries(path: string, count: number): Generator<Dirent> {
  const dir = opendirSync(path);
  try {
    for (let entry = dir.readSync(), taken = 0; entry && taken < count; entry = dir.readSync(), taken++) yield entry;
  } finally {
    dir.closeSync();
  }
}

function tailOf(file: string): string[] {
  const fd = openSync(file, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    const buffer = Buffer.alloc(tailBytes);
    const length = readSync(fd, buffer, 0, tailBytes, Math.max(0, fstatSync(fd).size - tailBytes));
    return buffer.toString("utf8", 0, length).split("\n");
  } finally {
    closeSync(fd);
  }
}
