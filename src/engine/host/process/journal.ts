import { fileIdOf } from "../../base/paths.js";

const priorities: Record<string, number> = { error: 3, warn: 4, info: 6 };

/** Whether systemd's journal reads that descriptor. The variable alone proves nothing, since children inherit it. */
export function isJournal(fd: 1 | 2): boolean {
  return process.env.JOURNAL_STREAM === fileIdOf(`/proc/self/fd/${fd}`);
}

/** Gives each line the prefix that `journalctl --priority` goes by. */
export function withPriority(level: string, text: string): string {
  return text.replace(/^/gm, `<${priorities[level] ?? priorities.info}>`);
}
