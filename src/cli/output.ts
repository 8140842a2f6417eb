import { cleanText } from "../text/clean.js";
import { safeJson } from "../text/json.js";

/** Prints a command's result: the value itself as JSON, or else in words. */
export function report<Value>({ json }: { json: boolean }, value: Value, describe: (value: Value) => string): void {
  process.stdout.write(`${json ? safeJson(value, 2) : cleanText(describe(value))}\n`);
}

export function hasTerminal(): boolean {
  return Boolean(process.stdin.isTTY && process.stdout.isTTY);
}

/** The most rows that a list gives with `--json`, unless `--limit` says otherwise. */
export const jsonRows = 1000;
