// What the tables of the Standings view share.

import type { Standings } from "../../contract/standings.js";
import type { Status } from "../../contract/status.js";
import type { TableColumn } from "../../record/figures/figure.js";
import type { ForecastLine } from "../../record/figures/forecasts.js";
import { rowVerdictWords } from "../../text/early-signs.js";
import { heads } from "../../text/heads.js";
import { type Caption, standingName } from "../../text/standings.js";
import { dim, plain, type Tone } from "../layout/line.js";
import { type Column, table } from "../layout/table.js";
import { verdict } from "./crowd-comparison.js";
import { type Section, sectionOf, toneOf } from "./page.js";

/** Enter on a row opens its agent. A row with no agent is the Crowd's. */
export function agentsSection<Row extends { agent?: string }>(
  { name, scope }: Caption,
  rows: Row[],
  columns: Column<Row>[],
  width: number,
): Section {
  return sectionOf(name, table(rows, columns, width), {
    id: (row) => `${name} ${row.agent} ${rows.filter(({ agent }) => agent === row.agent).indexOf(row)}`,
    target: ({ agent }) => (agent ? { opens: { name: "agent", agent } } : {}),
    scope,
  });
}

export function agentColumn(status: Status, standings: Standings): Column<{ name: string; agent?: string }> {
  return {
    title: heads.agent,
    shrinksTo: 9,
    cell: (row) => (row.agent ? toneOf(status, row.agent) : dim)(standingName(row, standings)),
  };
}

export function figureColumn<Row>(figure: TableColumn<Row>, toneFor: (row: Row) => Tone = () => plain): Column<Row> {
  const { head, isText, text, sortBy } = figure;
  return { title: head, align: isText ? undefined : "right", cell: (row) => toneFor(row)(text(row)), value: sortBy };
}

/** A column that a narrow window leaves out. An interval is dim, as it is only a detail of its figure. */
export function wideColumn<Row>(figure: TableColumn<Row>): Column<Row> {
  return { ...figureColumn(figure, () => (figure.isText ? dim : plain)), optional: true };
}

export const verdictColumn: Column<ForecastLine> = {
  title: heads.verdict,
  cell: (row) => (row.vsCrowd ? { ...verdict(row.vsCrowd), text: rowVerdictWords(row) } : ""),
};
