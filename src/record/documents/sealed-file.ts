import * as z from "zod";
import type { Duel, Sweep } from "../../contract/records.js";
import { duelKey } from "../../contract/records.js";
import { methodologyVersion } from "../../contract/rules.js";
import { compareText } from "../../text/order.js";
import type { JsonOf } from "../encoding/encoder.js";
import { dictionary, list, nullable, of, since } from "../encoding/encoder.js";
import { object } from "../encoding/object.js";
import { toSealedJson } from "../encoding/sealed-json.js";
import { sha256Of } from "../encoding/sha256.js";
import {
  constant,
  date,
  dateSchema,
  flag,
  formatNumber,
  hash,
  mostContestants,
  mostSweptMarkets,
  outcomesSchema,
  probability,
  probabilitySchema,
  text,
  textOrNull,
} from "../encoding/values.js";
import type { PublicMarket } from "../facts/market.js";
import { marketFacts } from "../facts/market.js";
import type { PublicSweepRun } from "../facts/run.js";
import { sweepRunFacts } from "../facts/run.js";
import type { PublicSweptMarket, SweepPlay } from "../facts/sweep.js";
import { sweepPlayOf, sweptMarketFacts } from "../facts/sweep.js";
import { viewOf } from "../facts/table.js";
import type { Format } from "../formats.js";
import { currentFormat } from "../formats.js";
import { forecastOf } from "../stats/scored-markets.js";

export interface SealInput {
  sweep: SweepPlay;
  /** The duels that were played in this sweep. */
  duels: Duel[];
  previousSha256: string | null;
  rehearsal: boolean;
}

export interface SealedFile {
  text: string;
  sha256: string;
  forecasts: number;
}

export const benchmarkName = "AgentpitBench";

interface Forecast {
  run: PublicSweepRun;
  market: PublicMarket;
  probabilities: number[];
}

const forecast = object<Forecast>()({
  agent: of(text, ({ run }) => run.agent),
  market_id: of(text, ({ market }) => market.id),
  model: of(textOrNull, ({ run }) => run.reportedModel),
  probabilities: of(dictionary(probability), ({ market, probabilities }) =>
    market.outcomes.map((label, index): [string, number] => [label, probabilities[index] ?? 0]),
  ),
});

export const sealedListing = viewOf(marketFacts, "seal");
export const sealedAtEnd = viewOf(sweptMarketFacts);
const sealedMarket = object<PublicSweptMarket>()({
  ...sealedListing.under(({ market }: PublicSweptMarket) => market),
  ...sealedAtEnd.members,
});
export const sealedRun = viewOf(sweepRunFacts, "seal");

/** The forecasts, and every other input of a statistic that is known before the results. A seal keeps its first format. */
export const sealedDocument = object<SealInput>()({
  benchmark: constant(z.literal(benchmarkName), benchmarkName),
  date: of(date, ({ sweep }) => sweep.date),
  forecasts: of(list(forecast), forecastsOf),
  kind: constant(z.literal("forecast sweep"), "forecast sweep"),
  markets: of(list(sealedMarket, mostSweptMarkets), ({ sweep }) => sweep.markets),
  methodology_version: constant(z.literal(methodologyVersion), methodologyVersion),
  previous_sha256: of(nullable(hash), ({ previousSha256 }) => previousSha256),
  rehearsal: of(flag, ({ rehearsal }) => rehearsal),
  runs: of(list(sealedRun, mostContestants), sealedRunsOf),
  seal_format: of(since(2, formatNumber), (_, format) => format),
  season: of(nullable(date), ({ sweep }) => sweep.season),
});

export type SealedContent = JsonOf<typeof sealedDocument>;

/** A sealed file of methodology 1.0, whoever wrote it. */
export const anySealedFileSchema = z.object({
  benchmark: z.literal(benchmarkName),
  date: dateSchema,
  forecasts: z.array(forecast.schemaIn(1)),
  kind: z.literal("forecast sweep"),
  markets: z
    .array(
      z.object({
        closes: z.iso.datetime({ offset: true }),
        id: z.string(),
        outcomes: outcomesSchema,
        prices_at_sweep: z.array(probabilitySchema),
        question: z.string(),
      }),
    )
    .max(mostSweptMarkets),
  methodology_version: z.literal("1.0"),
});

export type AnySealedContent = z.infer<typeof anySealedFileSchema>;

/** A sweep that nobody answered is sealed too, because its misses count. The same sweep always gives the same bytes. */
export function sealSweep(
  input: Omit<SealInput, "sweep"> & { sweep: Sweep },
  format: Format = currentFormat,
): SealedFile {
  const content = sealedDocument.write({ ...input, sweep: sweepPlayOf(input.sweep) }, format);
  const sealedText = toSealedJson(content);
  return { text: sealedText, sha256: sha256Of(sealedText), forecasts: content.forecasts.length };
}

export function forecastsOf(input: Pick<SealInput, "sweep" | "duels">): Forecast[] {
  return sealedRunsOf(input).flatMap((run) =>
    input.sweep.markets.flatMap(({ market }, position) => {
      const probabilities = forecastOf(run, position);
      return probabilities ? { run, market, probabilities } : [];
    }),
  );
}

/** The runs, sorted by agent key. A duel's new side repeats the contestant's own run under a second key. */
function sealedRunsOf({ sweep, duels }: Pick<SealInput, "sweep" | "duels">): PublicSweepRun[] {
  const newSides = duels.flatMap((duel) =>
    sweep.runs.filter((run) => run.agent === duel.agent).map((run) => ({ ...run, agent: duelKey(duel.id, "new") })),
  );
  return [...sweep.runs, ...newSides].sort((left, right) => compareText(left.agent, right.agent));
}
