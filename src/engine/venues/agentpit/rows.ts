import * as z from "zod";
import type { Market } from "../../../contract/market.js";
import { outcomeIndexOf } from "../../../record/rules/labels.js";
import { eventTitleSchema } from "../event-title.js";
import { payoutsOf, resolutionOf } from "../payouts.js";
import type { Resolution } from "../venue.js";
import {
  conditionId,
  decimal,
  identityFields,
  listedMarket,
  listingFields,
  orNull,
  readable,
  rowsSchema,
  tokenList,
  unixTimeMs,
} from "../wire.js";

/** The fields that a market gets from its event. */
type EventFacts = Pick<Market, "event" | "category" | "tags" | "volume24h">;

const uncategorised = "Other";

export const listingSchema = z
  .object({ ...listingFields, clobTokenIds: tokenList })
  .refine((row) => [row.outcomePrices, row.clobTokenIds].every(({ length }) => length === row.outcomes.length))
  .transform((row) =>
    listedMarket(row, {
      event: row.conditionId,
      category: uncategorised,
      tags: [],
      tokens: row.clobTokenIds,
      volume24h: 0,
      open: row.active === true && row.closed !== true && row.acceptingOrders !== false,
      link: row.slug && `https://agentpit.dev/start?${new URLSearchParams({ market: row.slug })}`,
    }),
  );

const memberSchema = z.object({ conditionId });

export const eventSchema = z
  .object({
    slug: z.string().min(1).max(500),
    title: eventTitleSchema,
    category: orNull(z.string().trim().min(1).max(100)),
    volume24hr: orNull(decimal),
    markets: rowsSchema,
  })
  .transform(({ slug, title, category, volume24hr, markets }) => {
    const facts: EventFacts = {
      event: slug,
      category: category ?? uncategorised,
      tags: category ? [category] : [],
      volume24h: volume24hr ?? 0,
    };
    return { facts, title, conditionIds: readable(markets, memberSchema).map((member) => member.conditionId) };
  });

export const stateSchema = z.object({
  ...identityFields,
  // A null winner can mean a 50/50 result, so a winner that is absent or malformed must not be read as null.
  winner: z.string().nullable().optional(),
  resolvedAt: orNull(unixTimeMs),
});

type StateRow = z.infer<typeof stateSchema>;

/**
 * Reads the result from `winner` and `resolvedAt`, not from prices: an unresolved market also shows 0.5 and 0.5. A
 * cancelled market looks the same as one that is waiting for its result.
 */
export function resolutionFrom(row: StateRow, market: Market): Resolution {
  const { outcomes, winner, resolvedAt: resolvedAtMs } = row;
  if (!row.closed) return { state: "open" };
  if (winner === undefined || (winner === null && resolvedAtMs === null)) return { state: "closed" };
  const winnerIndex = winner === null ? null : outcomeIndexOf(outcomes, winner);
  const result = { outcomes, payoutsMicros: payoutsOf(outcomes, winnerIndex), resolvedAtMs };
  return resolutionOf(market, result) ?? { state: "closed" };
}
