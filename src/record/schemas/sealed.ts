import * as z from "zod";
import { addedIn } from "../legacy/added-keys.js";
import {
  countSchema,
  dateSchema,
  mostContestants,
  mostSweptMarkets,
  outcomesSchema,
  probabilitySchema,
  runStatusSchema,
  sha256Schema,
  timeSchema,
} from "./parts.js";

export const benchmarkName = "AgentpitBench";

const marketSchema = z.object({
  closes: z.iso.datetime({ offset: true }),
  id: z.string(),
  outcomes: outcomesSchema,
  prices_at_sweep: z.array(probabilitySchema),
  question: z.string(),
});

/** A sealed file of methodology 1.0, whoever wrote it. */
export const anySealedFileSchema = z.object({
  benchmark: z.literal(benchmarkName),
  date: dateSchema,
  forecasts: z.array(
    z.object({
      agent: z.string(),
      market_id: z.string(),
      model: z.string().nullable(),
      probabilities: z.record(z.string(), probabilitySchema),
    }),
  ),
  kind: z.literal("forecast sweep"),
  markets: z.array(marketSchema).max(mostSweptMarkets),
  methodology_version: z.literal("1.0"),
});

/** A sealed file with the keys that Pitboss adds. */
export const sealedFileSchema = anySealedFileSchema.extend({
  markets: z.array(marketSchema.extend({ condition_id: z.string(), event: z.string() })).max(mostSweptMarkets),
  previous_sha256: sha256Schema.nullable(),
  rehearsal: z.boolean(),
  runs: z
    .array(
      z.object({
        agent: z.string(),
        model: z.string().nullable(),
        model_switched: z.boolean(),
        requested_model: z.string(),
        self_reported: addedIn(2, z.boolean()),
        status: runStatusSchema,
      }),
    )
    .max(mostContestants),
  seal_format: addedIn(2, z.int().min(2)),
  season: dateSchema.nullable(),
});

export const sealListSchema = z.array(
  z.object({
    date: dateSchema,
    sha256: sha256Schema,
    file: z.string(),
    forecasts: countSchema,
    sealed_at: timeSchema,
    previous_sha256: sha256Schema.nullable(),
    published_at: timeSchema.nullable(),
    results: z.string(),
  }),
);

export type AnySealedContent = z.infer<typeof anySealedFileSchema>;
export type SealedContent = z.infer<typeof sealedFileSchema>;
export type SealJson = z.infer<typeof sealListSchema>[number];
