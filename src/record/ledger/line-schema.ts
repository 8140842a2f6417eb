import * as z from "zod";
import { sha256Schema, timeSchema } from "../encoding/values.js";
import type { LedgerLine } from "./lines.js";
import { lineEncoders } from "./lines.js";

const commonKeys = {
  seq: z.int().min(1),
  at: timeSchema,
  prev: sha256Schema.nullable().describe("The SHA-256 of the line before, without its line feed"),
  afterwards: z.literal(true).optional().describe("Entered by an upgrade, and not when it happened"),
};

/** A ledger keeps the lines of older formats, so a key that a later one adds is optional. */
const lineSchemas = Object.entries(lineEncoders).map(([type, { schemaIn }]) =>
  z.object({ ...commonKeys, type: z.literal(type), ...(schemaIn("any") as z.ZodType as z.ZodObject).shape }),
);

export const ledgerLineSchema = z.discriminatedUnion(
  "type",
  lineSchemas as never,
) as z.ZodType as z.ZodType<LedgerLine>;
