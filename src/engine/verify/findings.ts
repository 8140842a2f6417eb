import { messageOf } from "../../contract/failure.js";
import { NewerFormat } from "../../record/formats.js";

const mostListed = 1000;

/** The discrepancies found so far. They quote untrusted files, so control characters are replaced. */
export class Findings {
  private readonly listed: string[] = [];
  count = 0;

  add(discrepancy: string): void {
    this.count += 1;
    if (this.count <= mostListed) this.listed.push(discrepancy.replace(/[\p{Cc}\p{Bidi_Control}]/gu, "?"));
  }

  /** Runs a step. If it throws, records the message as a discrepancy and returns null. NewerFormat passes through. */
  attempt<Result>(step: () => Result): Result | null {
    try {
      return step();
    } catch (error) {
      if (error instanceof NewerFormat) throw error;
      this.add(messageOf(error));
      return null;
    }
  }

  list(): string[] {
    return shortened(this.listed, this.count);
  }
}

/** The first lines, and how many more of the `count` there are. */
export function shortened(lines: string[], count: number = lines.length): string[] {
  return count > mostListed ? [...lines.slice(0, mostListed), `and ${count - mostListed} more`] : lines;
}
