import { toCsv } from "../encoding/csv.js";
import { releasedKeys } from "../legacy/released-keys.js";
import type { EntryJson, RoundJson } from "./rounds.js";

type Column = keyof RoundJson | keyof EntryJson;

const columns = releasedKeys.betsCsv as Column[];

export const betsCsvHead: string = toCsv([columns]);

/** The rows of bets.csv: one for each agent in each round. */
export function betsCsvRows(rounds: RoundJson[]): string {
  const rows = rounds.flatMap((round) =>
    round.entries.map((entry) => columns.map((column) => cellOf(column, round, entry))),
  );
  return toCsv(rows, (value) => (Number.isInteger(value) ? value.toFixed(1) : String(value)));
}

function cellOf(column: Column, round: RoundJson, entry: EntryJson): unknown {
  if (column === "round_id") return String(round.round_id);
  return column in entry ? entry[column as keyof EntryJson] : round[column as keyof RoundJson];
}
