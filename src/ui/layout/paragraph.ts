import { fit, truncate, wrap } from "./fit.js";
import { dim, type Line, lineWidth, spaces } from "./line.js";
import { type Cell, toLine } from "./table.js";

/** A line of any length. When it wraps, its later rows are indented by the width of `lead`. */
export interface Paragraph {
  lead: Line;
  body: Line;
  /** Set if the paragraph is a summary of one row, which a key replaces with the text that it stands for. */
  fold?: Fold;
}

export interface Fold<Inner extends Paragraph = Paragraph> {
  /** Ends the summary's row, however much of the rest is cut. */
  note: Line;
  lines(): Inner[];
}

/** A paragraph by its number, and which of its lines if it is a fold. */
export interface Place {
  number: number;
  line: number;
}

/** Where a document leads its reader, with `words` marked. It opens at the place of index `first`. */
export interface Places {
  all: Place[];
  first: number;
  words: RegExp | null;
}

const labelWidth = 13;

export function paragraph(body: Cell = []): Paragraph {
  return { lead: [], body: toLine(body) };
}

export function labelled(label: string, body: Cell): Paragraph {
  return { lead: [...fit([dim(label)], labelWidth), spaces(1)], body: toLine(body) };
}

/** The whole text of a paragraph, whether or not it is folded. */
export function unfolded(paragraph: Paragraph): Paragraph[] {
  return paragraph.fold?.lines() ?? [paragraph];
}

export function rowsOf({ lead, body, fold }: Paragraph, width: number, wraps = true): Line[] {
  if (fold) return [[...truncate([...lead, ...body], width - lineWidth(fold.note)), ...fold.note]];
  return wraps ? wrap(body, width, lead) : [truncate([...lead, ...body], width)];
}

export function layOut(paragraphs: Paragraph[], width: number): Line[] {
  return paragraphs.flatMap((each) => rowsOf(each, width));
}
