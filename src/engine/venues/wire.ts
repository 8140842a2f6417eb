// Parsers for the formats that both exchanges use: Agentpit's API imitates Polymarket's.
import * as z from "zod";
import type { Market } from "../../contract/market.js";
import { microsPerUnit, secondMs, toMicros } from "../../contract/units.js";
import { areDistinctLabels } from "../../record/rules/labels.js";
import { parseJson } from "../../text/json.js";
import { cutText } from "../../text/trim.js";
import type { ScanWindow } from "./venue.js";

const maxRows = 10_000;
const maxDescriptionChars = 20_000;

/** A list whose rows are read one by one, so that an odd row spoils only itself. */
export const rowsSchema = z.array(z.unknown()).max(maxRows);

/** A list of which every row must be readable. The rows are counted first, so that millions of faults are never collected. */
export function rowsOf<T>(row: z.ZodType<T>): z.ZodType<T[]> {
  return rowsSchema.pipe(z.array(row));
}

export function readable<T>(rows: unknown[], schema: z.ZodType<T>): T[] {
  return rows.flatMap((row) => schema.safeParse(row).data ?? []);
}

/** A number of 0 or more, bare or in a string. */
export const decimal = z.union([z.number(), z.string().min(1).transform(Number)]).pipe(z.number().nonnegative());

export const price = decimal.pipe(z.number().max(1));

export const conditionId = z.string().min(1).max(200).toLowerCase();

/** ISO 8601, or Gamma's `2026-10-01 18:45:00+00`. A time without a zone would be read as local, so it is not read. */
export const timeMs = z
  .string()
  .regex(/^\d{4}-\d\d-\d\d([T ][\d:.]+(Z|[+-][\d:]+))?$/)
  .transform((time) => Date.parse(time.replace(/:\d\d(\.\d+)?[+-]\d\d$/, "$&:00")))
  .pipe(z.number());

/** Seconds since 1970, read as milliseconds. */
export const unixTimeMs = decimal
  .refine((seconds) => seconds >= 1 && seconds <= 2 ** 33)
  .transform((seconds) => Math.floor(seconds * secondMs));

/** A field that a market can do without: absent, null or odd, it reads as null. */
export function orNull<T>(schema: z.ZodType<T>): z.ZodType<T | null> {
  return schema.nullable().default(null).catch(null);
}

/** A list, bare or as JSON inside a string. */
export function listOf<T>(item: z.ZodType<T>): z.ZodType<T[]> {
  return z.preprocess(
    (value) => (typeof value === "string" ? parseJson(value) : value),
    z.array(z.unknown()).min(2).max(20).pipe(z.array(item)),
  );
}

/** Token ids must be strings. They have over 70 digits, so one sent as a JSON number has lost precision. */
export const tokenList = listOf(z.string().min(1).max(200));

/** The fields that both a listing and a result need. A market can settle even if its other fields are unreadable. */
export const identityFields = {
  id: z.union([z.string().regex(/^[\w-]{1,64}$/), z.int().transform(String)]),
  conditionId,
  outcomes: listOf(z.string().trim().min(1).max(200)).refine(areDistinctLabels),
  active: orNull(z.boolean()),
  closed: orNull(z.boolean()),
};

export const listingFields = {
  ...identityFields,
  question: z.string().trim().min(1).max(2000),
  slug: orNull(z.string().min(1).max(500)),
  description: orNull(z.string().transform((text) => cutText(text, maxDescriptionChars))),
  outcomePrices: listOf(price),
  acceptingOrders: orNull(z.boolean()),
  endDate: timeMs,
  bestBid: orNull(price),
  bestAsk: orNull(price),
};

type ListingRow = z.infer<z.ZodObject<typeof listingFields>>;

/** The fields of a market that each exchange gives in its own way. */
type OwnFields = Pick<Market, "event" | "category" | "tags" | "tokens" | "volume24h" | "open" | "link">;

export function listedMarket(row: ListingRow, own: OwnFields): Market {
  return {
    conditionId: row.conditionId,
    id: row.id,
    slug: row.slug ?? row.id,
    question: row.question,
    description: row.description ?? "",
    outcomes: row.outcomes,
    prices: row.outcomePrices,
    closesAtMs: row.endDate,
    ...listedBook(row),
    ...own,
  };
}

/**
 * What a listing says of the books. It quotes the first outcome, and a bid on that is an offer to sell the second. The
 * exchanges write an empty side as 0, as 1, or not at all.
 */
function listedBook(row: ListingRow): Pick<Market, "hasSellers" | "bestPrices"> {
  const [bidMicros, askMicros] = [toMicros(row.bestBid ?? 0), toMicros(row.bestAsk ?? 0)];
  const hasSellers = [bidMicros, askMicros].every((micros) => micros > 0 && micros < microsPerUnit);
  if (!hasSellers || row.outcomes.length > 2) return { hasSellers };
  const mirror = { bidMicros: microsPerUnit - askMicros, askMicros: microsPerUnit - bidMicros };
  return { hasSellers, bestPrices: [{ bidMicros, askMicros }, mirror] };
}

/** A game keeps trading while it is played, so it closes at its start, whichever side of that its end date lies. */
export function closingAtStart(market: Market, startsAtMs: number | null | undefined): Market {
  return startsAtMs ? { ...market, startsAtMs, closesAtMs: startsAtMs } : market;
}

export function closesWithin({ closesAtMs }: Market, { closesFromMs, closesUntilMs }: ScanWindow): boolean {
  return closesAtMs >= closesFromMs && closesAtMs <= closesUntilMs;
}

/** Restores the two trailing zeros that Polymarket's listings drop from newer ids. Its other routes need them. */
export function fullConditionId(id: string): string {
  return /^0x[\da-f]{62}$/.test(id) ? `${id}00` : id;
}

/** Asks about the items a batch at a time, and joins the answers. */
export async function inBatches<T, R>(items: T[], size: number, ask: (batch: T[]) => Promise<R[]>): Promise<R[]> {
  const answers: R[][] = [];
  for (let start = 0; start < items.length; start += size) answers.push(await ask(items.slice(start, start + size)));
  return answers.flat();
}

/** Each market with the row that has its condition id. An exchange may ignore a filter and answer about others. */
export function pairUp<T extends { conditionId: string }>(markets: Market[], rows: T[]): [Market, T][] {
  const byConditionId = new Map(rows.map((row) => [row.conditionId, row]));
  return markets.flatMap((market): [Market, T][] => {
    const row = byConditionId.get(market.conditionId);
    return row ? [[market, row]] : [];
  });
}
