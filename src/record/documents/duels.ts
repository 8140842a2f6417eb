import * as z from "zod";
import type { DuelResult, DuelStanding } from "../../contract/standings.js";
import type { Encoder, JsonOf } from "../encoding/encoder.js";
import { nullable, of } from "../encoding/encoder.js";
import { object } from "../encoding/object.js";
import { count, interval, oneOf, ratio } from "../encoding/values.js";
import { duelFacts } from "../facts/history.js";
import { viewOf } from "../facts/table.js";

const duelVerdicts = { better: "new better", worse: "old better", inconclusive: "inconclusive" } as const;

const scoredResult = object<DuelResult & { newVsOld: object }>()({
  n: of(count, ({ n }) => n),
  old: of(nullable(ratio), ({ oldBrier }) => oldBrier),
  new: of(nullable(ratio), ({ newBrier }) => newBrier),
  diff: of(ratio, ({ newVsOld }) => newVsOld.meanDiff),
  ci: of(interval, ({ newVsOld }) => newVsOld.ci),
  sign_test_p: of(ratio, ({ newVsOld }) => newVsOld.signTestP),
  verdict: of(oneOf(Object.values(duelVerdicts)), ({ newVsOld }) => duelVerdicts[newVsOld.verdict]),
});

/** A duel in which no market was scored for both models has only its `n`. */
const result: Encoder<DuelResult, { n: 0 } | JsonOf<typeof scoredResult>> = {
  schemaIn: (format) => z.union([z.object({ n: z.literal(0) }), scoredResult.schemaIn(format)]),
  write: ({ newVsOld, ...scores }, format) =>
    newVsOld ? scoredResult.write({ ...scores, newVsOld }, format) : { n: 0 },
};

export const listedDuel = viewOf(duelFacts, "file");

export const duelStanding = object<DuelStanding>()({
  ...listedDuel.members,
  status: of(oneOf(["pending", "run", "posted"]), (duel) => (duel.result ? "posted" : duel.date ? "run" : "pending")),
  result: of(nullable(result), (duel) => duel.result),
});

export type DuelJson = JsonOf<typeof duelStanding>;
