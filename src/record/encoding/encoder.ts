// An encoder is one definition of a piece of JSON: its schema, and how it is written, in every format.

import * as z from "zod";
import type { Format } from "../formats.js";

/** "any" is for a file that may be of any format, so that the keys added after format 1 are optional in it. */
export type SchemaFormat = Format | "any";

export interface Encoder<Value, Json> {
  /** The first format that has this member's key. */
  since?: Format;
  schemaIn: (format: SchemaFormat) => z.ZodType<Json>;
  write: (value: Value, format: Format) => Json;
}

/** An encoder whose JSON gives its value back. */
export interface Codec<Value, Json> extends Encoder<Value, Json> {
  read: (json: Json) => Value;
}

export type Members<Source> = Record<string, Encoder<Source, unknown>>;
export type JsonOf<Each> = Each extends Encoder<never, infer Json> ? Json : never;
export type JsonOfMembers<Each> = { [Key in keyof Each]: JsonOf<Each[Key]> };

export function codec<Value, Json>(
  schema: z.ZodType<Json>,
  write: (value: Value) => Json,
  read: (json: Json) => Value,
): Codec<Value, Json> {
  return { schemaIn: () => schema, write, read };
}

/** A value that is published as it is. */
export function plain<Value>(schema: z.ZodType<Value>): Codec<Value, Value> {
  const same = (value: Value): Value => value;
  return codec(schema, same, same);
}

/** Writes the part of a source that `select` gives. */
export function of<Source, Value, Json>(
  { since, schemaIn, write }: Encoder<Value, Json>,
  select: (source: Source, format: Format) => NoInfer<Value>,
): Encoder<Source, Json> {
  return { since, schemaIn, write: (source, format) => write(select(source, format), format) };
}

/** Marks a member as required from `format` on, and unknown before. An older file is read as having `before`. */
export function since<Value, Json>(
  format: Format,
  inner: Codec<Value, Json>,
  before: NoInfer<Value>,
): Codec<Value, Json>;
export function since<Value, Json>(format: Format, inner: Encoder<Value, Json>): Encoder<Value, Json | undefined>;
export function since<Value, Json>(
  format: Format,
  inner: Encoder<Value, Json>,
  before?: Value,
): Codec<unknown & Value, Json> {
  const { read } = inner as Codec<Value, Json>;
  return { ...inner, since: format, read: (json) => (json === undefined ? (before as Value) : read(json)) };
}

export function nullable<Value, Json>(inner: Codec<Value, Json>): Codec<Value | null, Json | null>;
export function nullable<Value, Json>(inner: Encoder<Value, Json>): Encoder<Value | null, Json | null>;
export function nullable<Value, Json>(inner: Encoder<Value, Json>): Codec<Value | null, Json | null> {
  return {
    schemaIn: (format) => inner.schemaIn(format).nullable(),
    write: (value, format) => (value === null ? null : inner.write(value, format)),
    read: (json) => (json === null ? null : (inner as Codec<Value, Json>).read(json)),
  };
}

export function list<Value, Json>(inner: Codec<Value, Json>, most?: number): Codec<Value[], Json[]>;
export function list<Value, Json>(inner: Encoder<Value, Json>, most?: number): Encoder<Value[], Json[]>;
export function list<Value, Json>(inner: Encoder<Value, Json>, most?: number): Codec<Value[], Json[]> {
  return {
    schemaIn: (format) => z.array(inner.schemaIn(format)).check(...(most ? [z.maxLength(most)] : [])),
    write: (values, format) => values.map((value) => inner.write(value, format)),
    read: (json) => json.map((inner as Codec<Value, Json>).read),
  };
}

/** An object whose keys are data, such as contestants' keys. */
export function dictionary<Value, Json>(inner: Encoder<Value, Json>): Encoder<[string, Value][], Record<string, Json>> {
  return {
    schemaIn: (format) => z.record(z.string(), inner.schemaIn(format)),
    write: (pairs, format) => Object.fromEntries(pairs.map(([key, value]) => [key, inner.write(value, format)])),
  };
}

/** Adds a description to the published JSON Schema. */
export function described<Each extends Encoder<never, unknown>>(inner: Each, description: string): Each {
  return { ...inner, schemaIn: (format) => inner.schemaIn(format).describe(description) };
}
