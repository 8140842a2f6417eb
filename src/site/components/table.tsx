import type { ReactElement, ReactNode } from "react";
import type { FigureColumn } from "../../record/figures/figure.js";
import type { Words } from "../language/words.js";
import { each, useWords } from "./page.js";

export interface Column<Row> {
  head: string;
  /** Shown in the table's head in place of `head`, such as a chart's axis. */
  axis?: ReactNode;
  /** A figure is aligned right. On a phone, a wide cell of a stacked table takes a whole line. */
  kind?: "figure" | "wide";
  cell(row: Row): ReactNode;
}

interface TableProps<Row> {
  label: string;
  /** The first names its row. */
  columns: Column<Row>[];
  rows: readonly Row[];
  /** On a phone each row becomes a block of labelled cells, for a table that is too wide to fit. */
  stacked?: boolean;
  /** Gives each row an id, by its position. */
  anchorOf?: (position: number) => string;
}

/** A stacked table with more columns is too wide for any screen, and for paper. */
const mostColumns = 10;

export function Table<Row>({ label, columns, rows, stacked, anchorOf }: TableProps<Row>): ReactElement {
  const [first, ...others] = columns;
  const stacking = columns.length > mostColumns ? "blocks" : "stacked";
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must reach a table that scrolls
    <div className="table" tabIndex={0}>
      <table className={stacked ? stacking : undefined} aria-label={label}>
        <thead>
          <tr>
            {each(columns, ({ head, axis, kind }) => (
              <th scope="col" className={axis ? "axis" : kind}>
                {axis ?? head}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {each(rows, (row, position) => (
            <tr id={anchorOf?.(position)}>
              <th scope="row">{first?.cell(row)}</th>
              {each(others, ({ head, axis, kind, cell }) => (
                <td className={axis ? "plot" : kind} data-label={stacked && !axis ? head : undefined}>
                  {cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function figureColumn<Row, Line>(
  words: Words,
  { siteHead, siteText, isText }: FigureColumn<Line>,
  lineOf: (row: Row) => Line,
): Column<Row> {
  return { head: words.say(siteHead), kind: isText ? "wide" : "figure", cell: (row) => siteText(lineOf(row), words) };
}

/** A chart's figures, folded away under it. */
export function ChartTable<Row>(props: TableProps<Row>): ReactElement {
  return (
    <details>
      <summary>{useWords().say("Show the figures")}</summary>
      <Table {...props} />
    </details>
  );
}
