import type { LedgerLine } from "../../../record/ledger/lines.js";
import { isSecondCorrection } from "../../../record/legacy/corrections.js";
import type { WholeExport } from "../read/read-export.js";

const firstCorrectedFormat = 3;

/**
 * The `seq` from which play follows the rules of release 0.3.0. The upgrade's entry in the changelog marks it, but can
 * excuse nothing after a seal that only the newer release could have written.
 */
export function correctedFromSeq({ format, days }: WholeExport, lines: LedgerLine[]): number {
  if (format < firstCorrectedFormat) return Infinity;
  const upgrade = lines.find((line) => line.type === "change" && isSecondCorrection(line));
  const firstDate = days.find((day) => day.format >= firstCorrectedFormat)?.listed.date;
  const firstSeal = lines.find((line) => line.type === "seal" && line.date === firstDate);
  return Math.min(upgrade?.seq ?? 0, firstSeal?.seq ?? Infinity);
}
