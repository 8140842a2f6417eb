import * as z from "zod";

const outcome = z.string().max(500);

/** One JSON line from the `bench` command. The socket decides who the caller is. */
export const benchRequestSchema = z.discriminatedUnion("cmd", [
  z.object({ cmd: z.literal("market") }),
  z.object({ cmd: z.literal("book"), outcome: outcome.nullish() }),
  z.object({ cmd: z.literal("history"), outcome: outcome.nullish() }),
  z.object({
    cmd: z.literal("bet"),
    outcome,
    confidence: z.number().min(0).max(1),
    rationale: z.string(),
    max_price: z.number().gt(0).lt(1).nullish(),
    quote: z.string().nullish(),
  }),
]);

export type BenchRequest = z.infer<typeof benchRequestSchema>;
export type BetRequest = Extract<BenchRequest, { cmd: "bet" }>;
