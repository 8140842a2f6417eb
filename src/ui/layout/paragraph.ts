import { fit, truncate, wrap } from "./fit.js";
import { dim, type Line, spaces } from "./line.js";
import { type Cell, toLine } from "./table.js";

/** A line of any length. When it wraps, its later rows are indented by the width of `lead`. */
export interface Paragraph {
  lead: Line;
  body: Line;
}

const labelWidth = 13;

export function paragraph(body: Cell = []): Paragraph {
  return { lead: [], body: toLine(body) };
}

export function labelled(label: string, body: Cell): Paragraph {
  return { lead: [...fit([dim(label)], labelWidth), spaces(1)], body: toLine(body) };
}

export function rowsOf({ lead, body }: Paragraph, width: number, wraps = true): Line[] {
  return wraps ? wrap(body, width, lead) : [truncate([...lead, ...body], width)];
}

export function layOut(paragraphs: Paragraph[], width: number): Line[] {
  return paragraphs.flatMap((each) => rowsOf(each, width));
}
