import * as z from "zod";
import { memoized } from "../../contract/memoized.js";
import type { Format } from "../formats.js";
import type { Encoder, JsonOf, JsonOfMembers, Members, SchemaFormat } from "./encoder.js";

type ObjectOf<Source> = <Own extends Members<Source>>(
  members: Own,
  order?: string[],
) => Encoder<Source, JsonOfMembers<Own>>;

/**
 * An object with each member's key, of which those in `order` come first. It takes two calls, so that `Source` can be
 * given while the members' type is inferred.
 */
export function object<Source>(): ObjectOf<Source> {
  return <Own extends Members<Source>>(members: Own, order: string[] = []) => {
    const keys = [...new Set([...order.filter((key) => key in members), ...Object.keys(members)])];
    const ordered = Object.fromEntries(keys.map((key) => [key, members[key]])) as Own;
    const writerIn = memoized((format: Format) =>
      builderOf(
        Object.entries(ordered).flatMap(([key, { since = 1, write }]) => (since <= format ? [[key, write]] : [])),
      ),
    );
    return {
      schemaIn: memoized((format) => z.object(shapeOf(ordered, format)) as z.ZodType as z.ZodType<JsonOfMembers<Own>>),
      write: (source, format) => writerIn(format)(source, format) as JsonOfMembers<Own>,
    };
  };
}

type Shape<Own> = { [Key in keyof Own]: z.ZodType<JsonOf<Own[Key]>> };

/** The schema of each member that the format has. */
export function shapeOf<Own extends Members<never>>(members: Own, format: SchemaFormat): Shape<Own> {
  const shape = Object.entries(members).flatMap(([key, { since = 1, schemaIn }]) => {
    if (format === "any") return [[key, since > 1 ? schemaIn(format).optional() : schemaIn(format)]];
    return since <= format ? [[key, schemaIn(format)]] : [];
  });
  return Object.fromEntries(shape);
}

/** Makes objects that have these keys, each with the value that its function gives. */
export function builderOf<Source, Extra = void>(
  makers: [key: string, make: (source: Source, extra: Extra) => unknown][],
): (source: Source, extra: Extra) => unknown {
  // V8 keeps a copy of a template compact, where an object that gains its keys one by one becomes a hash table.
  const template = Object.fromEntries<unknown>(makers.map(([key]) => [key, null]));
  return (source, extra) => {
    const built = { ...template };
    for (const maker of makers) built[maker[0]] = maker[1](source, extra);
    return built;
  };
}
