import type { Market } from "../../contract/market.js";
import type { PublicMarket } from "../../record/facts/market.js";

/** A published market as a venue or the store takes it, with blanks for the parts of a listing that no export has. */
export function marketFrom(published: PublicMarket): Market {
  const listing = { slug: "", description: "", tags: [], tokens: [], volume24h: 0, open: true, hasSellers: true };
  return { ...listing, link: null, ...published };
}
