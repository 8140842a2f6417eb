import { closeSync, constants, type Dirent, fstatSync, opendirSync, openSync, readSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import type { Usage } from "../../../contract/agent.js";
import { parseObject } from "../../../text/json.js";

const tailBytes = 1024 * 1024;
const maxEntriesSearched = 200;

export const codexTokensSchema = z
  .object({ input_tokens: z.int().nonnegative(), output_tokens: z.int().nonnegative() })
  .transform(
    (tokens): Usage => ({ inputTokens: tokens.input_tokens, outputTokens: tokens.output_tokens, costUsd: null }),
  );

const recordSchema = z.object({
  type: z.literal("token_usage_record"),
  payload: z.object({ model: z.string().regex(/^[\w.:/-]{1,120}$/), thread_token_usage: codexTokensSchema }),
});

type SessionRecord = z.infer<typeof recordSchema>["payload"];

/**
 * The model and the tokens so far, which Codex writes only to its session file. The agent could have put anything in
 * that folder, so links and special files are passed over and the work is bounded.
 */
export function readCodexSession(sessionsDir: string, threadId: string): SessionRecord | null {
  try {
    const file = findFile(sessionsDir, `-${threadId}.jsonl`);
    const line = file && tailOf(file).findLast((text) => text.includes('"token_usage_record"') && text.endsWith("}"));
    return line ? (recordSchema.safeParse(parseObject(line)).data?.payload ?? null) : null;
  } catch {
    return null;
  }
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
