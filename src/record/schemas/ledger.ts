// The lines of the ledger, and ledger.json. Both are new in format 2.
import * as z from "zod";
import { roundKinds } from "../../contract/records.js";
import { auditSchema, contestantSchema, incidentsSchema, methodologySchema } from "./governance.js";
import {
  countSchema,
  dateSchema,
  mostContestants,
  outcomesSchema,
  probabilitySchema,
  sha256Schema,
  textOrNull,
  timeSchema,
  tokensSchema,
} from "./parts.js";
import { marketStateSchema } from "./results.js";
import { voidCauseSchema } from "./rounds.js";

const commonKeys = {
  seq: z.int().min(1),
  at: timeSchema,
  prev: sha256Schema.nullable().describe("The SHA-256 of the line before, without its line feed"),
  afterwards: z.literal(true).optional().describe("Entered by an upgrade, and not when it happened"),
};

type LineSchema<Type extends string, Keys extends z.ZodRawShape> = z.ZodObject<
  typeof commonKeys & { type: z.ZodLiteral<Type> } & Keys
>;

function line<Type extends string, Keys extends z.ZodRawShape>(type: Type, keys: Keys): LineSchema<Type, Keys> {
  return z.object({ ...commonKeys, type: z.literal(type), ...keys });
}

const { rules, prompts, seasons } = methodologySchema.shape;
const result = {
  condition_id: z.string(),
  state: marketStateSchema,
  payouts: z.array(probabilitySchema).nullable(),
  resolved_at: timeSchema.nullable(),
};
const sweepVoid = { date: dateSchema, agent: textOrNull, condition_id: textOrNull, reason: z.string() };

export const ledgerLineSchema = z.discriminatedUnion("type", [
  line("rules", { venue: textOrNull, rules, prompts, seasons }),
  line("seasons", { seasons }),
  line("roster", { contestants: z.array(contestantSchema).max(2 * mostContestants) }),
  line("change", { date: dateSchema, change: z.string(), reason: textOrNull }),
  line("round-started", {
    round_id: countSchema,
    kind: z.enum(roundKinds),
    season: dateSchema.nullable(),
    stake: tokensSchema,
    swept_before: z.boolean(),
    market_id: z.string(),
    condition_id: z.string(),
    event: z.string(),
    category: z.string(),
    question: z.string(),
    outcomes: outcomesSchema,
    prices: z.array(probabilitySchema),
    closes: z.iso.datetime({ abort: true }),
  }),
  line("round-ended", { round_id: countSchema, entries_sha256: sha256Schema }),
  line("void", { round_id: countSchema, cause: voidCauseSchema, reason: z.string() }),
  line("unvoid", { round_id: countSchema, reason: z.string() }),
  line("sweep-started", { date: dateSchema }),
  line("seal", {
    date: dateSchema,
    sha256: sha256Schema,
    started_at: timeSchema,
    details_sha256: sha256Schema,
    duels: z.array(z.object({ duel_id: countSchema, agent: z.string(), old_model: z.string(), new_model: z.string() })),
  }),
  line("sweep-void", sweepVoid),
  line("sweep-unvoid", sweepVoid),
  line("result", result),
  line("correction", result),
  line("veto", { condition_id: z.string() }),
  line("unveto", { condition_id: z.string() }),
  line("incident", {
    ...incidentsSchema.element.pick({ id: true, cause: true, title: true, what: true, fix: true, round_id: true })
      .shape,
    subject: z.string(),
  }),
  line("audit", auditSchema.element.omit({ at: true }).shape),
]);

const abort = { abort: true };

export const ledgerIndexSchema = z.object({
  head: z.object({ seq: z.int().min(1), sha256: sha256Schema }).nullable(),
  files: z.array(z.string().regex(/^data\/ledger\/\d{4}-\d\d\.jsonl$/, abort)).max(10_000),
  stamps: z.array(
    z.object({
      seq: z.int().min(1, abort),
      authority: z.string().max(100, abort),
      time: timeSchema,
      file: z.string().regex(/^data\/stamps\/[\w-]{1,100}\.tsr$/, abort),
    }),
  ),
});

export type LedgerLine = z.infer<typeof ledgerLineSchema>;
export type LineType = LedgerLine["type"];
export type LineOf<Type extends LineType> = Extract<LedgerLine, { type: Type }>;

/** A line before it has its place in the chain. */
export type LedgerEvent<Type extends LineType = LineType> = {
  [Each in Type]: Omit<LineOf<Each>, "seq" | "prev">;
}[Type];

export type LedgerIndexJson = z.infer<typeof ledgerIndexSchema>;
export type LedgerHead = NonNullable<LedgerIndexJson["head"]>;
