// What a public entry says, as data from which any language can word it. The export publishes these keys as they are.

type Scalar = string | number | boolean | null;
type Row = Record<string, Scalar | Scalar[]>;
export type Params = Record<string, Scalar | Scalar[] | Row | Row[]>;

/** Both are null in an entry that Pitboss 0.2.0 or earlier made. */
export interface Coded {
  code: string | null;
  params: Params | null;
}

export const uncoded: Coded = { code: null, params: null };
