import type { Params } from "../../contract/coded.js";

/** For each code, the function that makes an entry's English from its params. */
export type CodeTable<Words> = Record<string, (params: never) => Words>;

type ParamsOf<Make extends (params: never) => unknown> =
  Parameters<Make> extends [infer Own] ? (Own extends Params ? Own : never) : Record<string, never>;

/** One of a table's codes, with the params that it takes. */
export type CodedBy<Table extends CodeTable<unknown>> = {
  [Code in keyof Table & string]: { code: Code; params: ParamsOf<Table[Code]> };
}[keyof Table & string];

/** Gives the function that puts a code's English beside it. */
export function worderOf<Words, Table extends CodeTable<Words>>(
  table: Table & CodeTable<Words>,
): (coded: CodedBy<Table>) => Words & { code: string; params: Params } {
  return ({ code, params }) => ({ ...table[code](params as never), code, params });
}
