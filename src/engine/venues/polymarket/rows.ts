import * as z from "zod";
import type { Market } from "../../../contract/market.js";
import { eventTitleSchema, withEventTitle } from "../event-title.js";
import {
  closingAtStart,
  decimal,
  identityFields,
  listedMarket,
  listingFields,
  listOf,
  orNull,
  price,
  readable,
  rowsSchema,
  timeMs,
  tokenList,
} from "../wire.js";
import { categoryOf } from "./category.js";

/** Polymarket's market version. Old rows have none, and a row with an unknown version is skipped. */
const version = z.enum(["v1", "v2"]).nullish();

const eventId = z.union([z.string().min(1).max(200), z.int().transform(String)]);
const tagSchema = z.object({ slug: z.string().max(200).toLowerCase() });
const eventSchema = z.object({
  id: eventId,
  title: eventTitleSchema,
  slug: orNull(z.string().regex(/^[\w-]{1,500}$/)),
  tags: orNull(rowsSchema),
});

const rowSchema = z.object({
  ...listingFields,
  version,
  clobTokenIds: orNull(tokenList),
  positionIds: orNull(tokenList),
  archived: orNull(z.boolean()),
  enableOrderBook: orNull(z.boolean()),
  volume24hr: orNull(decimal),
  sportsMarketType: orNull(z.string().min(1)),
  gameStartTime: orNull(timeMs),
  eventStartTime: orNull(timeMs),
  tags: orNull(rowsSchema),
  events: orNull(rowsSchema),
  marketMetadata: orNull(z.object({ polyv2SourceEventId: eventId })),
});

type Row = z.infer<typeof rowSchema>;

export const listingSchema = rowSchema
  .refine((row) => [row.outcomePrices, tokensOf(row)].every(({ length }) => length === row.outcomes.length))
  .transform(marketOf);

export const stateSchema = z.object({
  ...identityFields,
  version,
  outcomePrices: orNull(listOf(price)),
  umaResolutionStatus: orNull(z.string()),
  closedTime: orNull(timeMs),
});

export type StateRow = z.infer<typeof stateSchema>;

function marketOf(row: Row): Market {
  const [event] = readable(row.events ?? [], eventSchema);
  const tags = [...new Set(readable([...(row.tags ?? []), ...(event?.tags ?? [])], tagSchema).map(({ slug }) => slug))];
  // Markets that are not games can have a start time too, which means nothing.
  const startsAtMs = row.sportsMarketType ? (row.gameStartTime ?? row.eventStartTime) : null;
  const market = listedMarket(row, {
    // Polymarket lists v2 copies of some games. A copy belongs to the original's event.
    event: row.marketMetadata?.polyv2SourceEventId ?? event?.id ?? row.conditionId,
    category: categoryOf(tags, row.sportsMarketType !== null),
    tags,
    tokens: tokensOf(row),
    volume24h: row.volume24hr ?? 0,
    open: Boolean(row.active && row.acceptingOrders && row.enableOrderBook !== false && !row.closed && !row.archived),
    link: event?.slug ? `https://polymarket.com/event/${event.slug}` : null,
  });
  return withEventTitle(closingAtStart(market, startsAtMs), event?.title);
}

/** A market's token ids, chosen by its version: many v1 markets also have position ids, which have no order book. */
function tokensOf(row: Row): string[] {
  return (row.version === "v2" ? row.positionIds : row.clobTokenIds) ?? [];
}
