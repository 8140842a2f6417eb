import { stringify } from "csv-stringify/sync";
import type { EntryJson, RoundJson } from "../../format/schemas/rounds.js";
import { type Format, formats } from "../../format/versions.js";

type Column = keyof RoundJson | keyof EntryJson;

/** The columns that each format added, in order. */
const addedColumns: Record<Format, Column[]> = {
  1: [
    "round_id",
    "market_id",
    "question",
    "state",
    "winner",
    "agent",
    "outcome",
    "avg_price",
    "shares_filled",
    "stake_filled",
    "confidence",
    "decided_s",
    "exit_reason",
    "model_reported",
    "payout",
    "pnl",
    "rationale",
    "quote",
    "condition_id",
    "exclusion",
    "won",
    "orders",
    "rehearsal",
  ],
  2: [],
};

/** Where a spreadsheet could see a formula start: the cell's start, or a place where some locales split cells. */
const formulaStart = /(^|[;\t\r\n])(?=[\p{Zs}"]*[=+\-@＝＋－＠])/gu;

/** The content of bets.csv: one row for each agent in each round. */
export function betsCsv(rounds: RoundJson[], format: Format): string {
  const columns = formats.filter((each) => each <= format).flatMap((each) => addedColumns[each]);
  const rows = rounds.flatMap((round) =>
    round.entries.map((entry) => columns.map((column) => cellOf(column, round, entry))),
  );
  return stringify([columns, ...rows], {
    record_delimiter: "\r\n",
    quoted_match: /[\r\n]/,
    cast: {
      boolean: String,
      number: (value) => (Number.isInteger(value) ? value.toFixed(1) : String(value)),
      string: (text) => text.replace(formulaStart, "$1'"),
    },
  });
}

function cellOf(column: Column, round: RoundJson, entry: EntryJson): unknown {
  if (column === "round_id") return String(round.round_id);
  return column in entry ? entry[column as keyof EntryJson] : round[column as keyof RoundJson];
}
