import * as z from "zod";
import { causes } from "../../contract/failure.js";
import { addedIn } from "../legacy/added-keys.js";
import {
  countSchema,
  dateSchema,
  numberOrNull,
  probabilitySchema,
  runStatusSchema,
  sha256Schema,
  textOrNull,
  timeSchema,
} from "./parts.js";

export const sweepRunSchema = z.object({
  agent: z.string(),
  status: runStatusSchema,
  detail: textOrNull,
  n: countSchema,
  model: textOrNull,
  transcript: z.string(),
  requested_model: z.string(),
  model_switched: z.boolean(),
});

export const marketStateSchema = z.enum(["open", "waiting", "disputed", "overdue", "resolved", "void"]);

const voidSchema = z.object({ reason: z.string(), at: timeSchema }).nullable();

export const resultsSchema = z.object({
  date: dateSchema,
  sha256: sha256Schema,
  rehearsal: z.boolean(),
  exclusion: z.literal("pre-season").nullable(),
  started_at: timeSchema,
  runs: z.array(
    sweepRunSchema.extend({
      name: z.string(),
      cli_version: textOrNull,
      cause: z.enum(causes).nullable(),
      timed_out: z.boolean(),
      missed: z.array(z.object({ market_id: z.string(), reason: z.string() })),
      self_reported: addedIn(2, z.boolean()),
      excused: addedIn(2, voidSchema),
    }),
  ),
  markets: z.array(
    z.object({
      market_id: z.string(),
      condition_id: z.string(),
      event: z.string(),
      category: z.string(),
      state: marketStateSchema,
      winner: textOrNull,
      payouts: z.array(probabilitySchema).nullable(),
      resolved_at: timeSchema.nullable(),
      resolved_before_seal: z.boolean(),
      published_late: z.boolean().nullable(),
      scored: z.boolean(),
      crowd_brier: numberOrNull,
      brier: z.record(z.string(), z.number()),
      void: addedIn(2, voidSchema),
    }),
  ),
  void: addedIn(2, voidSchema),
});

export type SweepRunJson = z.infer<typeof sweepRunSchema>;
export type ResultsJson = z.infer<typeof resultsSchema>;
export type SweepVoidJson = z.infer<typeof voidSchema>;
