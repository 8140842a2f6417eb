// ledger.json.
import * as z from "zod";
import type { Stamp } from "../../contract/records.js";
import { toSeconds } from "../../contract/units.js";
import { abort, sha256Schema, timeSchema } from "../encoding/values.js";
import { ledgerPath, stampPath } from "../export-paths.js";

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

export type LedgerIndexJson = z.infer<typeof ledgerIndexSchema>;

export type LedgerHead = NonNullable<LedgerIndexJson["head"]>;

export function ledgerIndexJson(head: LedgerHead | null, months: string[], stamps: Stamp[]): LedgerIndexJson {
  return {
    head: head && { seq: head.seq, sha256: head.sha256 },
    files: months.map(ledgerPath),
    stamps: stamps.map(({ seq, authority, timeMs }) => {
      return { seq, authority, time: toSeconds(timeMs), file: stampPath({ seq, authority }) };
    }),
  };
}
