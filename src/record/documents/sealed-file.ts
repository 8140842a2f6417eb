import { type Duel, duelKey, type Sweep, type SweepRun } from "../../contract/records.js";
import { methodologyVersion } from "../../contract/rules.js";
import { isoOf } from "../../contract/units.js";
import { compareText } from "../../text/order.js";
import { toSealedJson } from "../encoding/sealed-json.js";
import { sha256Of } from "../encoding/sha256.js";
import { currentFormat, type Format } from "../formats.js";
import { jsonIn } from "../legacy/added-keys.js";
import { benchmarkName, type SealedContent, sealedFileSchema } from "../schemas/sealed.js";
import { forecastOf } from "../stats/scored-markets.js";

export interface SealInput {
  sweep: Sweep;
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

/** A sweep that nobody answered is sealed too, because its misses count. The same sweep always gives the same bytes. */
export function sealSweep(input: SealInput): SealedFile {
  const content = contentOf(input, currentFormat);
  const text = toSealedJson(content);
  return { text, sha256: sha256Of(text), forecasts: content.forecasts.length };
}

/** What a sweep's sealed file holds in the given format. A seal keeps the format in which it was made. */
export function sealedContentIn(format: Format, input: SealInput): unknown {
  return jsonIn(format, sealedFileSchema, contentOf(input, format));
}

/** The forecasts, and every other input of a statistic that is known before the results. */
function contentOf({ sweep, duels, previousSha256, rehearsal }: SealInput, format: Format): SealedContent {
  const runs = sealedRunsOf(sweep, duels);
  const markets = sweep.markets
    .map(({ market }, position) => ({ market, position }))
    .sort((left, right) => compareText(left.market.id, right.market.id));
  return {
    benchmark: benchmarkName,
    date: sweep.date,
    forecasts: runs.flatMap((run) =>
      markets.flatMap(({ market, position }) => {
        const forecast = forecastOf(run, position);
        if (forecast === null) return [];
        const probabilities = Object.fromEntries(market.outcomes.map((label, index) => [label, forecast[index] ?? 0]));
        return { agent: run.agent, market_id: market.id, model: run.reportedModel, probabilities };
      }),
    ),
    kind: "forecast sweep",
    markets: markets.map(({ market }) => ({
      closes: isoOf(market.closesAtMs),
      condition_id: market.conditionId,
      event: market.event,
      id: market.id,
      outcomes: market.outcomes,
      prices_at_sweep: market.prices,
      question: market.question,
    })),
    methodology_version: methodologyVersion,
    previous_sha256: previousSha256,
    rehearsal,
    runs: runs.map((run) => ({
      agent: run.agent,
      model: run.reportedModel,
      model_switched: run.modelSwitched,
      requested_model: run.requestedModel,
      self_reported: run.selfReported,
      status: run.status,
    })),
    seal_format: format,
    season: sweep.season,
  };
}

/** The runs, sorted by agent key. A duel's new side repeats the contestant's own run under a second key. */
function sealedRunsOf(sweep: Sweep, duels: Duel[]): SweepRun[] {
  const newSides = duels.flatMap((duel) =>
    sweep.runs.filter((run) => run.agent === duel.agent).map((run) => ({ ...run, agent: duelKey(duel.id, "new") })),
  );
  return [...sweep.runs, ...newSides].sort((left, right) => compareText(left.agent, right.agent));
}
