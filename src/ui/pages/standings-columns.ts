// What the tables of the Standings view share.
import type { Standings } from "../../contract/standings.js";
import type { Status } from "../../contract/status.js";
import { formatBrier } from "../../text/format.js";
import { heads } from "../../text/heads.js";
import { type Caption, standingName } from "../../text/standings.js";
import { dim } from "../layout/line.js";
import { type Column, table } from "../layout/table.js";
import { type Section, sectionOf, toneOf } from "./page.js";

/** Enter on a row opens its agent. A row with no agent is the Crowd's. */
export function agentsSection<Row extends { agent?: string }>(
  { name, scope }: Caption,
  rows: Row[],
  columns: Column<Row>[],
  width: number,
): Section {
  const section = sectionOf(name, table(rows, columns, width), {
    id: (row) => `${name} ${row.agent} ${rows.filter(({ agent }) => agent === row.agent).indexOf(row)}`,
    target: ({ agent }) => (agent ? { opens: { name: "agent", agent } } : {}),
  });
  return { ...section, scope };
}

export function agentColumn(status: Status, standings: Standings): Column<{ name: string; agent?: string }> {
  return {
    title: heads.agent,
    shrinksTo: 9,
    cell: (row) => (row.agent ? toneOf(status, row.agent) : dim)(standingName(row, standings)),
  };
}

export function countColumn<Row>(title: string, value: (row: Row) => number | undefined): Column<Row> {
  return { title, align: "right", cell: (row) => String(value(row) ?? ""), value };
}

export function brierColumn<Row>(value: (row: Row) => number | null): Column<Row> {
  return { title: heads.brier, align: "right", cell: (row) => formatBrier(value(row)), value };
}
