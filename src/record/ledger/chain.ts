import { dateOf, hourMs, secondMs } from "../../contract/units.js";
import type { LedgerHead } from "../documents/ledger-index.js";
import { toAsciiJson } from "../encoding/ascii-json.js";
import { sha256Of } from "../encoding/sha256.js";
import type { LedgerEvent } from "./lines.js";

/** How far two clocks may differ before a line counts as dated in the future. */
export const futureToleranceMs = hourMs;

/** A line as it is published: `text` has no line feed, and `month` names its file. */
export interface ChainedLine extends LedgerHead {
  text: string;
  month: string;
}

/** One month's lines. */
export interface LedgerFile {
  month: string;
  /** The hash of its last line, which stands for them all. */
  lastSha256: string;
  text(): string;
}

export function lineAfter(before: ChainedLine | null, { at, type, ...rest }: LedgerEvent): ChainedLine {
  const seq = (before?.seq ?? 0) + 1;
  const text = toAsciiJson({ seq, at, type, prev: before?.sha256 ?? null, ...rest });
  return { seq, sha256: sha256Of(text), text, month: monthAfter(before, at) };
}

/** A line's own month, except that a clock which was put back does not reopen an earlier file. */
export function monthAfter(before: ChainedLine | null, atSeconds: number): string {
  const month = dateOf(atSeconds * secondMs).slice(0, 7);
  return before && before.month > month ? before.month : month;
}
