import { clamp, highlight, termPattern } from "../layout/fit.js";
import { accent, dim, indented, inverseStyle, type Line, type Size, spaces, textOf, warn } from "../layout/line.js";
import { type Paragraph, type Place, rowsOf, unfolded } from "../layout/paragraph.js";
import type { DocumentPage, Target } from "../pages/page.js";
import { OpenFolds } from "./open-folds.js";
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

/** Text that scrolls, follows its end, folds and is searched. Only the paragraphs near the screen are ever wrapped. */
export class DocumentViewport implements Viewport {
  private page: DocumentPage = { kind: "document", intro: [], paragraphs: [] };
  private size: Size = { width: 0, height: 0 };
  private options: ViewOptions = { term: "", wraps: true };
  /** The first row on screen. `end` follows the text as it grows, and null is the start, before any scrolling. */
  private top: Position | "end" | null = null;
  /** The current match of the search, or without one the current of the page's places. */
  private match: Place | null = null;
  private hasGoneToPlace = false;
  private readonly folds = new OpenFolds();
  private markedFold: number | null = null;
  /** An open fold is wrapped as a whole, and may have thousands of lines. */
  private readonly wrapped = new WeakMap<Paragraph, { key: string; rows: Line[] }>();

  get hasFolds(): boolean {
    return this.page.paragraphs.some(({ fold }) => fold);
  }

  get isMarkedFoldOpen(): boolean {
    const number = this.foldToActOn();
    return number !== null && this.folds.isOpen(number);
  }

  get hasPlaces(): boolean {
    return this.places.length > 0;
  }

  show(page: DocumentPage, { width, height }: Size, options: ViewOptions): Line[] {
    this.page = page;
    this.size = { width, height: height - page.intro.length };
    if (options.term !== this.options.term) this.match = null;
    this.options = options;
    if (page.grows) this.top ??= "end";
    if (page.places && !this.hasGoneToPlace) {
      this.hasGoneToPlace = true;
      if (options.term === "") this.goTo(page.places.all[page.places.first]);
    }

    const marked = this.foldToActOn();
    const rows = this.numbersOnScreen().flatMap((number) => {
      const isOpen = this.paragraphAt(number)?.fold && this.folds.isOpen(number);
      const margin = number === marked ? accent("▌") : isOpen ? dim("│") : spaces(1);
      return this.rowsAt(number).map((row) => [margin, ...row]);
    });
    return [...page.intro.map(indented), ...filled(rows.slice(this.topPosition().row), this.size.height)];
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
    const from = this.match ?? { number: this.topPosition().number, line: -1 };
    // In a stream, the latest mention is the one most likely meant.
    const wrapsTo = direction === -1 || (this.match === null && this.top === "end") ? matches.at(-1) : matches[0];
    const isOnward = (place: Place): boolean => direction * comparePlaces(place, from) > 0;
    this.goTo((direction === 1 ? matches.find(isOnward) : matches.findLast(isOnward)) ?? wrapsTo);
  }

  nextPlace(direction: 1 | -1): void {
    const index = this.indexOfMatch(this.places);
    this.goTo(this.places.at(index < 0 ? (this.page.places?.first ?? 0) : (index + direction) % this.places.length));
  }

  /** Marks the next or previous fold, and brings it on screen. */
  selectFold(direction: 1 | -1): void {
    const top = this.topPosition();
    let number = (this.foldToActOn() ?? top.number) + direction;
    while (this.paragraphAt(number) && !this.paragraphAt(number)?.fold) number += direction;
    if (!this.paragraphAt(number)) return;
    this.markedFold = number;
    const start = { number, row: 0 };
    if (isBefore(start, top) || !this.numbersOnScreen().includes(number)) this.scrollTo(start);
    else this.top = top;
  }

  toggleFold(): void {
    const number = this.foldToActOn();
    if (number === null) return;
    const top = this.topPosition();
    this.markedFold = number;
    this.folds.toggle(number);
    const start = { number, row: 0 };
    if (this.folds.isOpen(number)) {
      // As much of the fold comes on screen as leaves its first row there.
      const showingEnd = this.stepped({ number: number + 1, row: 0 }, -this.size.height);
      this.top = isBefore(showingEnd, top) ? top : isBefore(start, showingEnd) ? start : showingEnd;
    } else {
      this.top = this.page.grows && !isBefore(top, this.lastPageTop()) ? "end" : top;
    }
  }

  toggleAllFolds(): void {
    if (this.top !== "end") this.top = this.topPosition();
    this.folds.toggleAll();
  }

  target(): Target {
    const { paragraphs, target } = this.page;
    const wholeLine = ({ lead, body }: Paragraph): string => textOf([...lead, ...body]).trimEnd();
    return { ...target, copies: () => paragraphs.flatMap(unfolded).map(wholeLine).join("\n") };
  }

  position(): string {
    if (this.options.term !== "") {
      const matches = this.matches();
      if (matches.length === 0) return "no match";
      return this.match === null
        ? `${matches.length} found`
        : `match ${this.indexOfMatch(matches) + 1}/${matches.length}`;
    }
    if (this.match && this.hasPlaces) return `${this.indexOfMatch(this.places) + 1}/${this.places.length}`;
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

  private get places(): Place[] {
    return this.page.places?.all ?? [];
  }

  private paragraphAt(number: number): Paragraph | undefined {
    return this.page.paragraphs[number - this.firstNumber];
  }

  private matches(): Place[] {
    const pattern = termPattern(this.options.term);
    return this.page.paragraphs.flatMap((paragraph, index) =>
      unfolded(paragraph).flatMap(({ body }, line) =>
        textOf(body).search(pattern) < 0 ? [] : [{ number: this.firstNumber + index, line }],
      ),
    );
  }

  private indexOfMatch(places: Place[]): number {
    return places.findIndex((place) => this.match !== null && comparePlaces(place, this.match) === 0);
  }

  private goTo(place: Place | undefined): void {
    this.match = place ?? null;
    if (!place) return;
    const { number, line } = place;
    this.folds.reveal(number);
    this.markedFold = number;
    const lines = this.rowsOfLinesAt(number);
    const rowInLine = lines[line]?.findIndex((row) => row.some(({ style }) => style.startsWith(inverseStyle))) ?? 0;
    this.scrollTo({ number, row: lines.slice(0, line).flat().length + Math.max(0, rowInLine) });
  }

  private scrollTo(position: Position): void {
    this.top = this.stepped(position, -Math.floor(this.size.height / 3));
  }

  /** The marked fold while it is on screen. Failing that it is the first on screen, or in a followed stream the last. */
  private foldToActOn(): number | null {
    const numbers = this.numbersOnScreen().filter((number) => this.paragraphAt(number)?.fold);
    return numbers.find((number) => number === this.markedFold) ?? numbers.at(this.top === "end" ? -1 : 0) ?? null;
  }

  private numbersOnScreen(): number[] {
    const top = this.topPosition();
    const numbers: number[] = [];
    for (let [number, rows] = [top.number, -top.row]; number < this.endNumber && rows < this.size.height; number++) {
      numbers.push(number);
      rows += this.rowsAt(number).length;
    }
    return numbers;
  }

  private rowsAt(number: number): Line[] {
    return this.rowsOfLinesAt(number).flat();
  }

  private rowsOfLinesAt(number: number): Line[][] {
    const paragraph = this.paragraphAt(number);
    if (!paragraph) return [];
    const words = this.options.term || (this.page.places?.words ?? "");
    const key = [this.size.width, this.options.wraps, words].join();
    const lines = this.folds.isOpen(number) ? unfolded(paragraph) : [paragraph];
    return lines.map((each, line) => {
      const isCurrent = number === this.match?.number && line === this.match.line;
      const known = isCurrent ? undefined : this.wrapped.get(each);
      if (known?.key === key) return known.rows;
      const body = highlight(each.body, words, isCurrent ? warn("").style : "");
      const rows = rowsOf({ lead: each.lead, body, fold: each.fold }, this.size.width, this.options.wraps || isCurrent);
      if (!isCurrent && each !== paragraph) this.wrapped.set(each, { key, rows });
      return rows;
    });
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

function comparePlaces(a: Place, b: Place): number {
  return a.number - b.number || a.line - b.line;
}
