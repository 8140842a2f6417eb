import * as z from "zod";
import { causes } from "../../contract/failure.js";
import { roundKinds } from "../../contract/records.js";
import { addedIn } from "../legacy/added-keys.js";
import {
  countSchema,
  dateSchema,
  mostContestants,
  numberOrNull,
  outcomesSchema,
  probabilitySchema,
  textOrNull,
  timeSchema,
  tokensSchema,
} from "./parts.js";

export const voidCauseSchema = z.enum([...causes, "market"]);

const entrySchema = z.object({
  agent: z.string(),
  name: z.string(),
  color: z.string(),
  outcome: textOrNull,
  avg_price: numberOrNull,
  shares_filled: tokensSchema.nullable(),
  stake_filled: tokensSchema.nullable(),
  confidence: probabilitySchema.nullable(),
  rationale: textOrNull,
  quote: textOrNull,
  statement: z.null(),
  decided_s: numberOrNull,
  exit_reason: z.enum(["bet", "timeout", "crash", "infra"]).nullable(),
  model_reported: textOrNull,
  cli_version: textOrNull,
  payout: numberOrNull,
  pnl: numberOrNull,
  won: z.boolean().nullable(),
  tweet_id: z.null(),
  transcript: textOrNull,
  tail_url: textOrNull,
  fade_url: textOrNull,
  wallet: textOrNull,
  wallet_url: textOrNull,
  txs: z.array(z.object({ hash: z.string(), url: z.string() })),
  model_requested: textOrNull,
  model_switched: z.boolean().nullable(),
  limit_price: probabilitySchema.nullable(),
  orders: z.enum(["paper", "live"]).nullable(),
  asks: addedIn(
    2,
    z
      .array(z.tuple([probabilitySchema, tokensSchema]))
      .nullable()
      .describe("The price and size of each ask that the order took from"),
  ),
});

const roundSchema = z.object({
  round_id: countSchema,
  market_id: z.string(),
  slug: z.string(),
  question: z.string(),
  outcomes: outcomesSchema,
  prices_at_start: z.array(probabilitySchema),
  end_date: z.iso.datetime({ abort: true }),
  started_at: timeSchema,
  state: z.enum(["running", "awaiting_resolution", "resolved", "void"]),
  winner: textOrNull,
  resolved_at: timeSchema.nullable(),
  market_link: textOrNull,
  exhibition: z.boolean(),
  exclusion: z.enum(["pre-season", "high-stakes", "summon", "infra", "operator"]).nullable(),
  thread_tweet_id: z.null(),
  results_tweet_id: z.null(),
  split: z.boolean(),
  entries: z.array(entrySchema).max(mostContestants),
  stake: tokensSchema,
  high_stakes: z.boolean(),
  crowd: z.object({ outcome: textOrNull, price: numberOrNull, won: z.boolean().nullable(), pnl: numberOrNull }),
  humans: z.object({
    picked: countSchema,
    by_outcome: z.object({}),
    right: countSchema.nullable(),
    winners: z.array(z.never()),
  }),
  sealed: z.boolean(),
  condition_id: z.string(),
  event: z.string(),
  category: z.string(),
  kind: z.enum(roundKinds),
  season_start: dateSchema.nullable(),
  swept_before: z.boolean(),
  payouts: z.array(probabilitySchema).nullable(),
  void: z.object({ cause: voidCauseSchema, reason: z.string() }).nullable(),
  rehearsal: z.boolean(),
  ended_at: addedIn(2, timeSchema.nullable()),
  salt: addedIn(2, textOrNull.describe("Opens the ledger's hash of the entries. Null while they are withheld")),
});

export const roundsSchema = z.array(roundSchema);

export type EntryJson = z.infer<typeof entrySchema>;
export type RoundJson = z.infer<typeof roundSchema>;
