import type { Coded } from "../../contract/coded.js";

/** An entry as its row holds it, with the params as JSON. */
export type CodedRow<Entry extends Coded = Coded> = Omit<Entry, "params"> & { params: string | null };

export function codedColumns({ code, params }: Coded): [code: string | null, params: string | null] {
  return [code, params ? JSON.stringify(params) : null];
}

export function withParams<Row extends CodedRow>(row: Row): Omit<Row, "params"> & Coded {
  return { ...row, params: row.params === null ? null : JSON.parse(row.params) };
}
