import { toCsv } from "../encoding/csv.js";
import { type Format, formats } from "../formats.js";
import type { EntryJson, RoundJson } from "../schemas/rounds.js";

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

/** The content of bets.csv: one row for each agent in each round. */
export function betsCsv(rounds: RoundJson[], format: Format): string {
  const columns = formats.filter((each) => each <= format).flatMap((each) => addedColumns[each]);
  const rows = rounds.flatMap((round) =>
    round.entries.map((entry) => columns.map((column) => cellOf(column, round, entry))),
  );
  return toCsv([columns, ...rows], (value) => (Number.isInteger(value) ? value.toFixed(1) : String(value)));
}

function cellOf(column: Column, round: RoundJson, entry: EntryJson): unknown {
  if (column === "round_id") return String(round.round_id);
  return column in entry ? entry[column as keyof EntryJson] : round[column as keyof RoundJson];
}
