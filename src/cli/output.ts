import { InfrastructureError, messageOf } from "../contract/failure.js";
import { cleanText } from "../text/clean.js";

/** Control characters that `JSON.stringify` leaves unescaped and a terminal would act on. */
const rawControls = /[\u007f-\u009f\u2028\u2029\p{Bidi_Control}]/gu;

/** Prints a command's result: the value itself as JSON, or else in words. */
export function report<Value>({ json }: { json: boolean }, value: Value, describe: (value: Value) => string): void {
  process.stdout.write(`${json ? safeJson(value, 2) : cleanText(describe(value))}\n`);
}

/** Prints a remark for a person on stderr, so that stdout holds only the result. */
export function note(text: string): void {
  process.stderr.write(`${cleanText(text)}\n`);
}

export function fail(error: unknown): void {
  note(`pitboss: ${messageOf(error)}${remedyFor(error)}`);
  process.exitCode = 1;
}

/** Advice to add to an error's message. A Refusal gets none, since its message already has a remedy. */
function remedyFor(error: unknown): string {
  if (error instanceof InfrastructureError) return ". Try again later, or look into it with `pitboss doctor`.";
  const isAboutAPath = error instanceof Error && "syscall" in error && "path" in error;
  return isAboutAPath ? ". Check that path, its permissions and the space on its disk." : "";
}

/** JSON with terminal controls escaped. It parses back to the same value. */
export function safeJson(value: unknown, indent = 0): string {
  const escaped = (control: string): string => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value, null, indent).replace(rawControls, escaped);
}

export function hasTerminal(): boolean {
  return Boolean(process.stdin.isTTY && process.stdout.isTTY);
}
