// A figure is a published statistic: a fact that also says how a table shows it.

import { noFigure } from "../../text/format.js";
import type { Message, Wording } from "../../text/message.js";
import type { Codec } from "../encoding/encoder.js";
import type { Fact, FactsOf, Table } from "../facts/table.js";
import { fact } from "../facts/table.js";

interface Look<Value, Row> {
  head: string;
  text(value: Value, row: Row): string;
  /** The number that a table sorts by, if the value is not one itself. */
  sortBy?(value: Value, row: Row): number | null;
  /** Words and intervals line up on the left, and numbers on the right. */
  isText?: boolean;
}

/** The site speaks several languages, its readers know no statistics, and its tables have room for more digits. */
interface SiteLook<Value, Row> extends Look<Value, Row> {
  onSite: { head: Message; text(value: Value, row: Row, words: Wording): string };
}

/** `Row` is whatever else of its row the figure's text needs. */
export function figure<Value, Json, const Key extends string, Row = unknown>(
  key: Key,
  codec: Codec<Value, Json>,
  look: Look<NoInfer<Value>, Row>,
): Fact<Value, Json, Key> & { look: Look<Value, Row> } {
  return { ...fact(key, codec), look };
}

/** Only a figure that is made with this can be shown on the site. */
export function siteFigure<Value, Json, const Key extends string, Row = unknown>(
  key: Key,
  codec: Codec<Value, Json>,
  look: SiteLook<NoInfer<Value>, Row>,
): Fact<Value, Json, Key> & { look: SiteLook<Value, Row> } {
  return { ...fact(key, codec), look };
}

/** A figure as a column. Each face draws its own table from a list of these. */
export interface TableColumn<Row> {
  head: string;
  isText: boolean;
  /** Empty for a row that lacks the figure, as the Crowd's lacks most. */
  text(row: Row): string;
  sortBy(row: Row): number | null;
}

/** One that the site can show too. */
export interface FigureColumn<Row> extends TableColumn<Row> {
  siteHead: Message;
  siteText(row: Row, words: Wording): string;
}

type ColumnsOf<Own, Row> = {
  [Field in keyof Own as Own[Field] extends { look: object } ? Field : never]: Own[Field] extends {
    look: { onSite: object };
  }
    ? FigureColumn<Row>
    : TableColumn<Row>;
};

/** A column for each figure of the table, over rows in which `select` finds them. */
export function columnsOf<Own extends Table, Row>(
  table: Own,
  select: (row: Row) => Partial<FactsOf<Own>> | null | undefined,
): ColumnsOf<Own, Row> {
  const columns = Object.entries(table).flatMap(([field, own]) => {
    if (!("look" in own)) return [];
    const {
      head,
      text,
      isText = false,
      sortBy,
      onSite,
    } = own.look as Look<unknown, unknown> & Partial<SiteLook<unknown, unknown>>;
    const cell =
      <Cell>(show: (value: unknown, row: unknown) => Cell, absent: Cell) =>
      (row: Row): Cell => {
        const figures = select(row);
        return figures?.[field] === undefined ? absent : show(figures[field], figures);
      };
    const column: TableColumn<Row> = {
      head,
      isText,
      text: cell(text, ""),
      sortBy: cell(sortBy ?? ((value) => (typeof value === "number" ? value : null)), null),
    };
    if (!onSite) return [[field, column]];
    const siteText: FigureColumn<Row>["siteText"] = (row, words) =>
      cell((value, figures) => onSite.text(value, figures, words), noFigure)(row);
    return [[field, { ...column, siteHead: onSite.head, siteText }]];
  });
  return Object.fromEntries(columns);
}
