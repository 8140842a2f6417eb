import { clamp, highlight, termPattern } from "../layout/fit.js";
import { accent, bold, dim, heading, indented, type Line, type Size, textOf } from "../layout/line.js";
import { layOut } from "../layout/paragraph.js";
import { type Order, sortArrow } from "../layout/table.js";
import type { ListPage, Row, Section, Target } from "../pages/page.js";
import { sortedRows, steppedOrder } from "./sorting.js";
import { filled, type Motion, stepsOf, type Viewport } from "./viewport.js";

/** A row of a list, or a heading between rows. Only the items on screen are laid out. */
interface Item {
  row: Row | null;
  section: Section;
  lines: () => Line[];
}

/** A row's place in its section, and the ids of the rows on either side. */
interface Place {
  title: string;
  offset: number;
  above: string | undefined;
  below: string | undefined;
}

/** A section's title, and its columns' titles. */
const headingItems = 2;

/** A list with one row selected. The selection is kept by id, so it stays on its row while rows come and go. */
export class ListViewport implements Viewport {
  private rows: Row[] = [];
  private sections: Section[] = [];
  private selectedId: string | null = null;
  private index = 0;
  /** How many items were above the selected one, or null while the list is at its top. */
  private itemsAbove: number | null = null;
  private rowsShown = 1;
  private tallestDetail = 0;
  /** The page's sections, filtered but in their own order. */
  private unsorted: Section[] = [];
  /** Older records may still arrive for this sorted section, so the selection keeps to its first row until it moves. */
  private justSorted: string | null = null;
  /** Where the selected row was when an action began. If the row leaves that place, the selection stays there. */
  private held: Place | null = null;
  /** By the section's title. */
  private readonly orders = new Map<string, Order | undefined>();

  show(page: ListPage, { width, height }: Size, filter: string): Line[] {
    this.unsorted = page.sections.map((section) => filtered(section, filter));
    this.arrange();
    const selectedId = this.sections.find(({ title }) => title === this.justSorted)?.rows[0]?.id ?? this.selectedId;
    const found = this.rows.findIndex(({ id }) => id === selectedId);
    this.select(this.leftPlace(found) ?? (found < 0 ? this.index : found));

    const intro = page.intro.slice(0, height - 4).map(indented);
    const detail = this.detail(width, Math.min(8, Math.floor((height - intro.length) * 0.4)));
    const room = height - intro.length - detail.length;
    return [...intro, ...filled(this.window(room, filter), room), ...detail];
  }

  move(motion: Motion): void {
    this.justSorted = null;
    this.held = null;
    if (motion === "left" || motion === "right")
      this.selectSectionAt(this.neighbouringSection(motion === "left" ? -1 : 1));
    else this.select(this.index + stepsOf(motion, this.rowsShown));
  }

  /** Call it before an action, so that the selection does not follow a row that the action sends elsewhere. */
  holdPlace(): void {
    this.justSorted = null;
    this.held = this.placeOf(this.index);
  }

  target(): Target {
    return this.rows[this.index]?.target() ?? {};
  }

  position(): string {
    const { order } = this;
    const place = this.rows.length === 0 ? "" : `${this.index + 1}/${this.rows.length}`;
    return order ? `${sortArrow(order)} ${order.key.name} · ${place}` : place;
  }

  /** Sorts the selected section by its next or previous column. */
  stepOrder(step: 1 | -1): void {
    if (this.section) this.sortBy(steppedOrder(this.section, this.order, step));
  }

  reverseOrder(): void {
    if (this.order) this.sortBy({ ...this.order, descending: !this.order.descending });
  }

  /** How the selected section is sorted, unless it is in the page's own order. */
  get order(): Order | undefined {
    return this.section && this.orders.get(this.section.title);
  }

  get canSort(): boolean {
    return this.section !== undefined && this.section.sortKeys.length > 0;
  }

  get isEmpty(): boolean {
    return this.rows.length === 0;
  }

  get hasSections(): boolean {
    return this.sections.filter(({ rows }) => rows.length > 0).length > 1;
  }

  /** A section that has older records is sorted, or has the selection on its last row. */
  get wantsMore(): boolean {
    return this.sections.some(
      ({ title, rows, hasMore }) => hasMore && (this.orders.get(title) || rows.at(-1) === this.rows[this.index]),
    );
  }

  private get section(): Section | undefined {
    const row = this.rows[this.index];
    return row && this.sections.find(({ rows }) => rows.includes(row));
  }

  private placeOf(index: number): Place | null {
    const row = this.rows[index];
    const section = row && this.sections.find(({ rows }) => rows.includes(row));
    if (!row || !section) return null;
    const offset = section.rows.indexOf(row);
    return { title: section.title, offset, above: section.rows[offset - 1]?.id, below: section.rows[offset + 1]?.id };
  }

  /** The index of the held place, once the selected row, which is now at `found`, has left it. */
  private leftPlace(found: number): number | null {
    const [held, now] = [this.held, this.placeOf(found)];
    if (!held || (now?.title === held.title && (now.above === held.above || now.below === held.below))) return null;
    this.held = null;
    const rows = this.sections.find(({ title }) => title === held.title)?.rows ?? [];
    const heir = rows[held.offset] ?? rows.at(-1);
    return heir ? this.rows.indexOf(heir) : this.index;
  }

  private arrange(): void {
    this.sections = this.unsorted.map((section) => {
      const order = this.orders.get(section.title);
      return order
        ? { ...section, rows: sortedRows(section.rows, order), titles: () => section.titles(order) }
        : section;
    });
    this.rows = this.sections.flatMap((section) => section.rows);
  }

  /** Selects the section's first row, since that is what a sort is for. */
  private sortBy(order: Order | undefined): void {
    const { section } = this;
    if (!section?.rows[0]) return;
    const first = this.rows.indexOf(section.rows[0]);
    this.held = null;
    this.orders.set(section.title, order);
    this.arrange();
    this.selectSectionAt(first);
    this.justSorted = section.hasMore ? section.title : null;
  }

  private select(index: number): void {
    if (this.rows.length === 0) return;
    const next = clamp(index, 0, this.rows.length - 1);
    const id = this.rows[next]?.id ?? null;
    if (this.itemsAbove !== null && id !== this.selectedId)
      this.itemsAbove = Math.max(0, this.itemsAbove + next - this.index);
    this.index = next;
    this.selectedId = id;
  }

  /** Scrolls the section's heading to the top, or its first row might be all of it that shows. */
  private selectSectionAt(index: number): void {
    this.select(index);
    this.itemsAbove = headingItems;
  }

  private neighbouringSection(step: number): number {
    const starts = this.sections.flatMap(({ rows }) => (rows[0] ? [this.rows.indexOf(rows[0])] : []));
    const current = starts.findLastIndex((start) => start <= this.index);
    return starts.at((current + step) % starts.length) ?? 0;
  }

  private window(height: number, filter: string): Line[] {
    const items = this.sections.flatMap((section) => itemsOf(section, filter)).slice(1);
    const selected = Math.max(
      0,
      items.findIndex(({ row }) => row !== null && row === this.rows[this.index]),
    );
    const earliest = (last: number, room: number): number => {
      let first = last;
      for (let used = items[last]?.lines().length ?? 0; first > 0; first--) {
        used += items[first - 1]?.lines().length ?? 0;
        if (used > room) break;
      }
      return first;
    };
    // Once the list has scrolled, its first line repeats the column titles.
    const wanted = this.itemsAbove === null || this.index === 0 ? 0 : selected - this.itemsAbove;
    const fitsFromTop = wanted <= 1 && earliest(selected, height) === 0;
    const top = fitsFromTop
      ? 0
      : clamp(Math.min(wanted, earliest(items.length - 1, height - 1)), earliest(selected, height - 1), selected);
    this.itemsAbove = top === 0 ? null : selected - top;

    const topItem = items[top];
    const lines: Line[] =
      top > 0 && topItem?.row && hasTitles(topItem.section) ? [indented(topItem.section.titles())] : [];
    this.rowsShown = 0;
    for (const item of items.slice(top, top + height)) {
      if (lines.length >= height) break;
      const own = item.row
        ? item.lines().map((line) => wordsOf(filter).reduce((lit, word) => highlight(lit, word), line))
        : item.lines();
      lines.push(...(item.row && item === items[selected] ? marked(own) : own.map(indented)));
      if (item.row) this.rowsShown++;
    }
    return lines;
  }

  private detail(width: number, height: number): Line[] {
    const paragraphs = this.rows[this.index]?.detail?.();
    if (!paragraphs) return [];
    const lines = [[dim("─".repeat(width))], ...layOut(paragraphs, width)];
    // The detail area never shrinks, so that the list above it does not jump.
    this.tallestDetail = Math.max(this.tallestDetail, lines.length);
    return filled(lines, Math.min(height, this.tallestDetail)).map(indented);
  }
}

/** A filter keeps the rows that hold every one of its words. */
function filtered(section: Section, filter: string): Section {
  const words = wordsOf(filter).map(termPattern);
  if (words.length === 0) return section;
  return { ...section, rows: section.rows.filter((row) => words.every((word) => row.text().search(word) >= 0)) };
}

function wordsOf(filter: string): string[] {
  return filter.split(" ").filter(Boolean);
}

function itemsOf(section: Section, filter: string): Item[] {
  const { title, scope, rows, whenEmpty, notes = [] } = section;
  if (rows.length === 0 && whenEmpty === undefined) return [];
  const above: Line[] = [[]];
  if (title) above.push([heading(title), dim(`  ${scope ?? (rows.length || "")}`)]);
  if (rows.length === 0) above.push([dim(filter ? "Nothing matches here." : (whenEmpty ?? ""))]);
  else if (hasTitles(section)) above.push(section.titles());
  const unselectable = (line: Line): Item => ({ row: null, section, lines: () => [line] });
  return [
    ...above.map(unselectable),
    ...rows.map((row) => ({ row, section, lines: row.lines })),
    ...notes.map(unselectable),
  ];
}

function hasTitles({ titles }: Section): boolean {
  return textOf(titles()).trim() !== "";
}

function marked(lines: Line[]): Line[] {
  return lines.map((line, index) =>
    line.length === 0 ? line : [accent("▌"), ...(index === 0 ? line.map(bold) : line)],
  );
}
