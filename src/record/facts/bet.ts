import * as z from "zod";
import type { Level } from "../../contract/market.js";
import { fromMicros, roundTo, secondMs, toMicros, toMs } from "../../contract/units.js";
import { codec, described, list, nullable, since } from "../encoding/encoder.js";
import {
  oneOf,
  price,
  probability,
  probabilitySchema,
  text,
  textOrNull,
  tokens,
  tokensSchema,
} from "../encoding/values.js";
import type { FactsOf } from "./table.js";
import { fact } from "./table.js";

const decisionTime = codec(z.number(), (decidedMs: number) => roundTo(decidedMs / secondMs, 1), toMs);

const ask = codec(
  z.tuple([probabilitySchema, tokensSchema]),
  ({ priceMicros, sharesMicros }: Level): [number, number] => [fromMicros(priceMicros), fromMicros(sharesMicros)],
  ([askPrice, size]) => ({ priceMicros: toMicros(askPrice), sharesMicros: toMicros(size) }),
);

/** The public facts of a bet. Its places: an `entry` of rounds.json, and the ledger's `commitment` to that. */
export const betFacts = {
  outcome: fact("outcome", text),
  sharesMicros: fact("shares_filled", tokens),
  costMicros: fact("stake_filled", tokens),
  confidence: fact("confidence", probability),
  rationale: fact("rationale", text),
  quote: fact("quote", textOrNull),
  decidedMs: fact("decided_s", decisionTime),
  wallet: fact("wallet", textOrNull),
  /** An entry has these too, each with a link. */
  transactions: fact({ commitment: "txs" }, list(text)),
  limitMicros: fact("limit_price", price),
  orders: fact("orders", oneOf(["paper", "live"])),
  asks: fact(
    "asks",
    since(2, described(nullable(list(ask)), "The price and size of each ask that the order took from"), null),
  ),
};

export type PublicBet = FactsOf<typeof betFacts>;

/** What a forfeit publishes in the place of a bet. */
export const noBet: Partial<PublicBet> = { sharesMicros: 0, costMicros: 0, transactions: [] };
