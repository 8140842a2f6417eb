import { InfrastructureError, messageOf } from "../../../contract/failure.js";
import { cleanText } from "../../../text/clean.js";
import { isJournal, withPriority } from "./journal.js";

/** Prints a remark for a person on stderr, so that stdout holds only the result. */
export function note(text: string): void {
  process.stderr.write(`${cleanText(text)}\n`);
}

export function fail(error: unknown): void {
  const text = `${messageOf(error)}${remedyFor(error)}`;
  note(isJournal(2) ? withPriority("error", text) : `pitboss: ${text}`);
  process.exitCode = 1;
}

/** Advice to add to an error's message. A Refusal gets none, since its message already has a remedy. */
function remedyFor(error: unknown): string {
  if (error instanceof InfrastructureError) return ". Try again later, or look into it with `pitboss doctor`.";
  const isAboutAPath = error instanceof Error && "syscall" in error && "path" in error;
  return isAboutAPath ? ". Check that path, its permissions and the space on its disk." : "";
}
