import { messageOf } from "../../contract/failure.js";

const mostListed = 1000;

/** The discrepancies found so far. They quote a stranger's files, so they are made safe to print. */
export class Findings {
  private readonly listed: string[] = [];
  count = 0;

  add(discrepancy: string): void {
    this.count += 1;
    if (this.count <= mostListed) this.listed.push(discrepancy.replace(/[\p{Cc}\p{Bidi_Control}]/gu, "?"));
  }

  /** A step that throws has found a discrepancy, and gives null. */
  attempt<Result>(step: () => Result): Result | null {
    try {
      return step();
    } catch (error) {
      this.add(messageOf(error));
      return null;
    }
  }

  list(): string[] {
    return this.count > mostListed ? [...this.listed, `and ${this.count - mostListed} more`] : this.listed;
  }
}
