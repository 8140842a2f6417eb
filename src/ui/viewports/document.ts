import { clamp, highlight, termPattern } from "../layout/fit.js";
import { indented, inverseStyle, type Line, type Size, textOf, warn } from "../layout/line.js";
import { type Paragraph, rowsOf } from "../layout/paragraph.js";
import type { DocumentPage, Target } from "../pages/page.js";
import { filled, type Motion, stepsOf, type Viewport } from "./viewport.js";

/** A row of a wrapped paragraph. */
interface Position {
  number: number;
  row: number;
}

export interface ViewOptions {
  term: string;
  wraps: boolean;
}

/** Text that scrolls, follows its end and is searched. Only the paragraphs near the screen are ever wrapped. */
export class DocumentViewport implements Viewport {
  private page: DocumentPage = { kind: "document", intro: [], paragraphs: [] };
  private size: Size = { width: 0, height: 0 };
  private options: ViewOptions = { term: "", wraps: true };
  /** The first row on screen. `end` follows the text as it grows, and null is the start, before any scrolling. */
  private top: Position | "end" | null = null;
  private match: number | null = null;

  show(page: DocumentPage, { width, height }: Size, options: ViewOptions): Line[] {
    this.page = page;
    this.size = { width, height: height - page.intro.length };
    if (options.term !== this.options.term) this.match = null;
    this.options = options;
    if (page.grows) this.top ??= "end";

    const top = this.topPosition();
    const rows: Line[] = [];
    for (let number = top.number; number < this.endNumber && rows.length < top.row + this.size.height; number++) {
      rows.push(...this.rowsAt(number));
    }
    return [...page.intro, ...filled(rows.slice(top.row), this.size.height)].map(indented);
  }

  move(motion: Motion): void {
    if (motion === "first") this.top = { number: this.firstNumber, row: 0 };
    else if (motion === "last") this.top = "end";
    else {
      const top = this.stepped(this.topPosition(), stepsOf(motion, this.size.height));
      this.top = this.page.grows && !isBefore(top, this.lastPageTop()) ? "end" : top;
    }
  }

  toggleFollowing(): void {
    this.top = this.top === "end" ? this.topPosition() : "end";
  }

  /** Goes to the next or previous line that has the term, wrapping at either end. The first search starts on screen. */
  findNext(term: string, direction: 1 | -1): void {
    if (term !== this.options.term) this.match = null;
    this.options = { term, wraps: true };
    const matches = this.matches();
    const from = this.match ?? this.topPosition().number - 1;
    // In a stream, the latest mention is the one most likely meant.
    const wrapsTo = direction === -1 || (this.match === null && this.top === "end") ? matches.at(-1) : matches[0];
    const found =
      direction === 1 ? matches.find((number) => number > from) : matches.findLast((number) => number < from);
    this.match = found ?? wrapsTo ?? null;
    if (this.match === null) return;
    const row = this.rowsAt(this.match).findIndex((line) => line.some(({ style }) => style.startsWith(inverseStyle)));
    this.top = this.stepped({ number: this.match, row: Math.max(0, row) }, -Math.floor(this.size.height / 3));
  }

  target(): Target {
    const { paragraphs, target } = this.page;
    return {
      ...target,
      copies: () => paragraphs.map(({ lead, body }) => textOf([...lead, ...body]).trimEnd()).join("\n"),
    };
  }

  position(): string {
    if (this.options.term !== "") {
      const matches = this.matches();
      if (matches.length === 0) return "no match";
      return this.match === null
        ? `${matches.length} found`
        : `match ${matches.indexOf(this.match) + 1}/${matches.length}`;
    }
    if (this.page.grows && this.top === "end") return "following";
    const [top, last] = [this.topPosition(), this.lastPageTop()];
    if (isBefore(top, last)) return `↓ ${Math.max(1, last.number - top.number)} more`;
    return this.page.grows ? "held" : "";
  }

  private get firstNumber(): number {
    return this.page.firstNumber ?? 0;
  }

  private get endNumber(): number {
    return this.firstNumber + this.page.paragraphs.length;
  }

  private matches(): number[] {
    const pattern = termPattern(this.options.term);
    return this.page.paragraphs.flatMap(({ body }, index) =>
      textOf(body).search(pattern) < 0 ? [] : [this.firstNumber + index],
    );
  }

  private rowsAt(number: number): Line[] {
    const paragraph: Paragraph | undefined = this.page.paragraphs[number - this.firstNumber];
    if (!paragraph) return [];
    const { term, wraps } = this.options;
    const isCurrent = number === this.match;
    const body = highlight(paragraph.body, term, isCurrent ? warn("").style : "");
    return rowsOf({ ...paragraph, body }, this.size.width, wraps || isCurrent);
  }

  private topPosition(): Position {
    const last = this.lastPageTop();
    if (this.top === "end") return last;
    if (this.top === null || this.top.number < this.firstNumber) return { number: this.firstNumber, row: 0 };
    const top = { ...this.top, row: Math.min(this.top.row, this.rowsAt(this.top.number).length - 1) };
    return isBefore(top, last) ? top : last;
  }

  /** The top of the last screenful. */
  private lastPageTop(): Position {
    return this.stepped({ number: this.endNumber, row: 0 }, -this.size.height);
  }

  private stepped(from: Position, steps: number): Position {
    let { number, row } = { number: from.number, row: from.row + steps };
    while (row < 0 && number > this.firstNumber) row += this.rowsAt(--number).length;
    while (number < this.endNumber - 1 && row >= this.rowsAt(number).length) row -= this.rowsAt(number++).length;
    return { number, row: clamp(row, 0, this.rowsAt(number).length - 1) };
  }
}

function isBefore(a: Position, b: Position): boolean {
  return a.number < b.number || (a.number === b.number && a.row < b.row);
}
