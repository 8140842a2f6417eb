// The lines of the ledger. A ledger keeps the lines of older formats, so a key that a later one adds is optional.

import * as z from "zod";
import { shapeOf } from "../encoding/object.js";
import {
  countSchema,
  dateSchema,
  mostContestants,
  probabilitySchema,
  sha256Schema,
  timeSchema,
} from "../encoding/values.js";
import { listedContestant } from "../facts/contestant.js";
import { auditFacts, changeFacts, duelFacts, incidentFacts } from "../facts/history.js";
import { marketFacts, marketStates } from "../facts/market.js";
import { roundFacts, voidCause } from "../facts/round.js";
import { publishedRuleBook } from "../facts/rule-book.js";
import { viewOf } from "../facts/table.js";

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

/** The facts that lines repeat from the export's other files. */
export const lineFacts = {
  round: viewOf(roundFacts, "line"),
  market: viewOf(marketFacts, "line"),
  change: viewOf(changeFacts, "line"),
  duel: viewOf(duelFacts, "line"),
  incident: viewOf(incidentFacts, "line"),
  audit: viewOf(auditFacts, "line"),
};

const ruleBook = shapeOf(publishedRuleBook.members, "any");
const textOrNull = z.string().nullable();
const result = {
  condition_id: z.string(),
  state: z.enum(marketStates),
  payouts: z.array(probabilitySchema).nullable(),
  resolved_at: timeSchema.nullable(),
};
const sweepVoid = { date: dateSchema, agent: textOrNull, condition_id: textOrNull, reason: z.string() };

export const ledgerLineSchema = z.discriminatedUnion("type", [
  line("rules", { venue: textOrNull, ...ruleBook }),
  line("seasons", { seasons: ruleBook.seasons }),
  line("roster", { contestants: z.array(listedContestant.schemaIn("any")).max(2 * mostContestants) }),
  line("change", shapeOf(lineFacts.change.members, "any")),
  line("round-started", shapeOf({ ...lineFacts.round.members, ...lineFacts.market.members }, "any")),
  line("round-ended", { round_id: countSchema, entries_sha256: sha256Schema }),
  line("void", { round_id: countSchema, cause: voidCause.schemaIn("any"), reason: z.string() }),
  line("unvoid", { round_id: countSchema, reason: z.string() }),
  line("sweep-started", { date: dateSchema }),
  line("seal", {
    date: dateSchema,
    sha256: sha256Schema,
    started_at: timeSchema,
    details_sha256: sha256Schema,
    duels: z.array(lineFacts.duel.schemaIn("any")),
  }),
  line("sweep-void", sweepVoid),
  line("sweep-unvoid", sweepVoid),
  line("result", result),
  line("correction", result),
  line("veto", { condition_id: z.string() }),
  line("unveto", { condition_id: z.string() }),
  line("incident", { subject: z.string(), ...shapeOf(lineFacts.incident.members, "any") }),
  line("audit", shapeOf(lineFacts.audit.members, "any")),
]);

export type LedgerLine = z.infer<typeof ledgerLineSchema>;
export type LineType = LedgerLine["type"];
export type LineOf<Type extends LineType> = Extract<LedgerLine, { type: Type }>;

/** A line before it has its place in the chain. */
export type LedgerEvent<Type extends LineType = LineType> = {
  [Each in Type]: Omit<LineOf<Each>, "seq" | "prev">;
}[Type];
