// How an export writes each kind of value, and the limits within which a reader accepts it.
import * as z from "zod";
import { fromMicros, isoOf, roundTo, toMicros, toMs, toSeconds } from "../../contract/units.js";
import type { Codec, Encoder } from "./encoder.js";
import { codec, list, nullable, plain } from "./encoder.js";

/** Validation stops at the first wrong value, so a file with a million of them is as cheap to reject as one. */
export const abort = { abort: true };
export const mostContestants = 200;
export const mostSweptMarkets = 500;

export const countSchema = z.int().min(0, abort);
export const probabilitySchema = z.number().min(0, abort).max(1, abort);
export const dateSchema = z.iso.date(abort);
export const sha256Schema = z.string().regex(/^[0-9a-f]{64}$/, abort);
export const timeSchema = z.number().min(0, abort).max(253_402_300_799, abort).describe("Unix seconds");
export const tokensSchema = z.number().min(0, abort).max(1e9, abort);
export const outcomesSchema = z.array(z.string()).min(2, abort).max(1000, abort);

export const text = plain(z.string());
export const textOrNull = nullable(text);
export const flag = plain(z.boolean());
export const count = plain(countSchema);
export const anyNumber = plain(z.number());
export const probability = plain(probabilitySchema);
export const date = plain(dateSchema);
export const formatNumber = plain(z.int().min(2));
export const hash = plain(sha256Schema);

/** Milliseconds, published as seconds. */
export const time = codec(timeSchema, toSeconds, toMs);
export const isoTime = codec(z.iso.datetime(abort), isoOf, Date.parse);
/** Millionths, published as whole tokens or shares. */
export const tokens = codec(tokensSchema, fromMicros, toMicros);
export const signedTokens = codec(z.number(), fromMicros, toMicros);
export const price = codec(probabilitySchema, fromMicros, toMicros);

/** A ratio or a Brier figure. */
export const ratio = rounded(4);
export const moneyTotal = rounded(2);
export const interval = pairOfValues(ratio, ratio);
export const profitSeries = list(pairOfValues(time, moneyTotal));

export function rounded(decimals: number): Codec<number, number> {
  return codec(z.number(), (value) => roundTo(value, decimals), Number);
}

export function oneOf<const Name extends string>(names: readonly Name[]): Codec<Name, Name> {
  return plain<Name>(z.enum(names));
}

/** A member that is the same for every source. */
export function constant<const Json>(schema: z.ZodType<Json>, json: Json): Encoder<unknown, Json> {
  return { schemaIn: () => schema, write: () => json };
}

type Numeric = Codec<number, number>;

export function pairOfValues(first: Numeric, second: Numeric): Codec<[number, number], [number, number]> {
  return {
    schemaIn: (format) => z.tuple([first.schemaIn(format), second.schemaIn(format)]),
    write: ([a, b], format) => [first.write(a, format), second.write(b, format)],
    read: ([a, b]) => [first.read(a), second.read(b)],
  };
}
