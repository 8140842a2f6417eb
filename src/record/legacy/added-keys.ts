// Formats only gain keys, so one schema describes them all: each key added after format 1 is marked with `addedIn`.
import * as z from "zod";
import { currentFormat, type Format } from "../formats.js";

type Schema = z.core.$ZodType;

const additions = new WeakMap<Schema, { format: Format; schema: Schema }>();

/** Marks a key as required from `format` on, and unknown before. Its type is optional, since old files lack it. */
export function addedIn<Value extends z.ZodType>(format: Format, schema: Value): z.ZodOptional<Value> {
  const marked = schema.optional();
  additions.set(marked, { format, schema });
  return marked;
}

/** The schema with exactly the keys that `format` has. */
export function schemaIn<Whole extends Schema>(format: Format, schema: Whole): Whole {
  const children = childrenIn(format, schema);
  if (children === null) return schema;
  const copy = z.core.clone(schema, { ...schema._zod.def, ...children });
  const metadata = z.globalRegistry.get(schema);
  if (metadata) z.globalRegistry.add<Schema>(copy, metadata);
  return copy;
}

/** A copy of JSON built for the current format, without the keys that `schema` marks as added after `format`. */
export function jsonIn(format: Format, schema: Schema | undefined, json: unknown): unknown {
  if (format === currentFormat || typeof json !== "object" || json === null) return json;
  if (schema instanceof z.ZodNullable) return jsonIn(format, schema.unwrap(), json);
  if (schema instanceof z.ZodUnion)
    return schema.options.reduce<unknown>((rest, option) => jsonIn(format, option, rest), json);
  if (Array.isArray(json))
    return schema instanceof z.ZodArray ? json.map((element) => jsonIn(format, schema.element, element)) : json;
  if (!(schema instanceof z.ZodObject || schema instanceof z.ZodRecord)) return json;
  return Object.fromEntries(
    Object.entries(json).flatMap(([key, value]) => {
      const member = memberIn(format, schema instanceof z.ZodRecord ? schema.valueType : schema.shape[key]);
      return member === null ? [] : [[key, jsonIn(format, member, value)]];
    }),
  );
}

/** The parts of a container's definition that hold other schemas. Null for a schema that holds none. */
function childrenIn(format: Format, schema: Schema): object | null {
  if (schema instanceof z.ZodNullable) return { innerType: schemaIn(format, schema.unwrap()) };
  if (schema instanceof z.ZodUnion) return { options: schema.options.map((option) => schemaIn(format, option)) };
  if (schema instanceof z.ZodArray) return { element: schemaIn(format, schema.element) };
  if (schema instanceof z.ZodRecord) return { valueType: schemaIn(format, schema.valueType) };
  if (!(schema instanceof z.ZodObject)) return null;
  const members = Object.entries<Schema>(schema.shape).flatMap(([key, marked]) => {
    const member = memberIn(format, marked);
    return member === null ? [] : [[key, schemaIn(format, member)]];
  });
  return { shape: Object.fromEntries(members) };
}

/** The schema of one key's value, or null if `format` does not have the key. */
function memberIn(format: Format, member: Schema): Schema | null {
  const addition = additions.get(member);
  if (!addition) return member;
  return addition.format <= format ? addition.schema : null;
}
