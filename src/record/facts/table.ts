// A table of facts gives a type, and for each place where its facts are published, their members and the reading back.
import type { Codec, Encoder, JsonOf, Members } from "../encoding/encoder.js";
import { nullable, of } from "../encoding/encoder.js";
import { builderOf, object } from "../encoding/object.js";
import { currentFormat } from "../formats.js";

/** One key for every place, or the key in each place that has the fact. */
type Keys = string | Record<string, string>;

export interface Fact<Value, Json, Own extends Keys> extends Codec<Value, Json> {
  keys: Own;
}

export function fact<Value, Json, const Own extends Keys>(
  keys: Own,
  codec: Codec<Value, Json>,
): Fact<Value, Json, Own> {
  return { ...codec, keys };
}

export type Table = Record<string, Encoder<never, unknown> & { keys: Keys; read: (json: never) => unknown }>;

/** The object that holds a table's facts. */
export type FactsOf<Own extends Table> = { [Field in keyof Own]: ReturnType<Own[Field]["read"]> };

type KeyIn<Own extends Keys, Place> = Own extends string ? Own : Place extends keyof Own ? Own[Place] & string : never;

type FactsIn<Own extends Table, Place> = {
  [Field in keyof Own as KeyIn<Own[Field]["keys"], Place> extends never ? never : Field]: FactsOf<Own>[Field];
};

type JsonIn<Own extends Table, Place> = {
  [Field in keyof Own as KeyIn<Own[Field]["keys"], Place>]: JsonOf<Own[Field]>;
};

type MembersOf<Source, Json> = { [Key in keyof Json]: Encoder<Source, Json[Key]> };

/** A table as one place has it. As a codec, it is an object with those facts alone. */
export interface View<Facts, Json> extends Codec<Facts, Json> {
  /** The same codec, with these keys first. */
  inOrder(keys: string[]): Codec<Facts, Json>;
  /** For an object that has other members too. */
  members: MembersOf<Facts, Json>;
  /** The same, for a source that holds the facts in a part of itself. */
  under<Source>(select: (source: Source) => Facts): MembersOf<Source, Json>;
  /** The same, for a source that may lack some of them, which are then null. */
  whereKnown<Source>(
    select: (source: Source) => Partial<Facts>,
  ): MembersOf<Source, { [Key in keyof Json]: Json[Key] | null }>;
}

export function viewOf<Own extends Table, const Place extends string = never>(
  table: Own,
  place?: Place,
): View<FactsIn<Own, Place>, JsonIn<Own, Place>>;
export function viewOf(table: Table, place: string = ""): View<Fields, Fields> {
  const rows = rowsOf(table).flatMap(([field, own]) => {
    const key = typeof own.keys === "string" ? own.keys : own.keys[place];
    return key === undefined ? [] : { field, key, own };
  });
  const under = <Source>(select: (source: Source) => Fields): Members<Source> =>
    Object.fromEntries(rows.map(({ field, key, own }) => [key, of(own, (source: Source) => select(source)[field])]));
  const members = under<Fields>((facts) => facts);
  const read = builderOf<Fields>(rows.map(({ field, key, own }) => [field, (json) => own.read(json[key])])) as Reader;
  const inOrder = (keys: string[]): Codec<Fields, Fields> => ({ ...object<Fields>()(members, keys), read });
  return {
    ...inOrder([]),
    inOrder,
    members,
    under,
    whereKnown: <Source>(select: (source: Source) => Fields) =>
      Object.fromEntries(
        rows.map(({ field, key, own }) => {
          const isNullable = own.schemaIn("any").safeParse(null).success;
          const member = of(isNullable ? own : nullable(own), (source: Source) => select(source)[field] ?? null);
          return [key, { ...member, since: own.since }];
        }),
      ),
  };
}

/**
 * Copies a table's facts out of a private record, each as a reader would get it back. What the table does not name
 * stays behind, so that no document can leak it.
 */
export function copierOf<Own extends Table>(table: Own): (source: FactsOf<Own>) => FactsOf<Own>;
export function copierOf(table: Table): Reader {
  return builderOf<Fields>(
    rowsOf(table).map(([field, { read, write }]) => [field, (source) => read(write(source[field], currentFormat))]),
  ) as Reader;
}

type Fields = Record<string, unknown>;
type Reader = (json: Fields) => Fields;

function rowsOf(table: Table): [field: string, own: Fact<unknown, unknown, Keys>][] {
  return Object.entries(table) as [string, Fact<unknown, unknown, Keys>][];
}
